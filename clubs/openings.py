"""Which members are due a notice that their club's table has opened."""

from datetime import timedelta
from typing import Literal

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from clubs.models import MEMBERS, ClubTable
from tables.models import Seat, SentNotice, Subscription
from tables.notifications.notices import REMEMBERED, Notice
from tables.party.rules.game import PartyGame

# For how long a table has "just opened".
NEWS_LASTS = timedelta(minutes=15)
# However often its table is opened, a club sends a member at most so many notices in each period.
MOST_WITHIN = {timedelta(hours=1): 1, REMEMBERED: 3}
_OCCASION = "opened"


def notices() -> list[Notice]:
    now, found = timezone.now(), []
    seated = Seat.objects.filter(table=OuterRef("table"), present=True)
    new = ClubTable.objects.filter(Exists(seated), opened_at__gt=now - NEWS_LASTS)
    # One row for each member who wants notices and has not been to the table.
    rows = new.filter(club__people__role__in=MEMBERS).annotate(member=F("club__people__player"))
    rows = rows.filter(
        Exists(Subscription.objects.filter(player=OuterRef("member"))),
        ~Exists(Seat.objects.filter(table=OuterRef("table"), player=OuterRef("member"))),
    )
    for period, most in MOST_WITHIN.items():
        sent = SentNotice.objects.filter(
            player=OuterRef("member"),
            occasion=_OCCASION,
            table__club_table__club=OuterRef("club"),
            sent_at__gt=now - period,
        )
        rows = rows.filter(~Exists(sent[most - 1 :]))
    about = "member", "table", "table__code", "table__game", "club__name", "opened_at"
    for player, table, code, game, club, opened_at in rows.values_list(*about):
        what: Literal["party", "table"] = "party" if game == PartyGame.name else "table"
        found.append(Notice(player, table, code, what, _OCCASION, opened_at + NEWS_LASTS, club))
    return found
