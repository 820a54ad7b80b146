"""A notice, and the claim that lets exactly one process send it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from tables.models import PushKey, SentNotice, Subscription
from tables.rules.values import PlayerId, Value

# The least time between two notices to one player from one table.
PAUSE = timedelta(minutes=1)
# The longest that any rule looks back.
REMEMBERED = timedelta(days=1)


class Notice(Value, frozen=True):
    player: PlayerId
    table: int
    code: str
    what: Literal["turn", "ready", "table", "party"]
    # A player is told of each occasion at a table once.
    occasion: str
    # When it stops being true, as far as can be known now.
    until: datetime
    # The name of the club that has opened the table.
    club: str = ""


class Message(Value, frozen=True):
    """A notice that has been claimed, for one of its player's devices."""

    notice: Notice
    to: Subscription
    key: PushKey


def unsent(notices: Sequence[Notice]) -> list[Notice]:
    rows = SentNotice.objects.filter(
        table__in={it.table for it in notices}, occasion__in={it.occasion for it in notices}
    )
    sent = set(rows.values_list("player", "table", "occasion"))
    return [it for it in notices if (it.player, it.table, it.occasion) not in sent]


def claim(notices: Sequence[Notice]) -> list[Message]:
    """Records as sent those that may be sent now. One that must wait is left for a later call."""
    with transaction.atomic():
        # Processes take turns on this row.
        key, now = PushKey.objects.select_for_update().get(), timezone.now()
        theirs = SentNotice.objects.filter(player__in={it.player for it in notices})
        recent = set(theirs.filter(sent_at__gt=now - PAUSE).values_list("player", "table"))
        due = {(it.player, it.table): it for it in unsent(notices)}
        claimed = [notice for pair, notice in due.items() if pair not in recent]
        if not claimed:
            return []
        devices = Subscription.objects.filter(player__in={it.player for it in claimed})
        theirs.filter(sent_at__lt=now - REMEMBERED).delete()
        SentNotice.objects.bulk_create(
            SentNotice(player_id=it.player, table_id=it.table, occasion=it.occasion, sent_at=now)
            for it in claimed
        )
        return [
            Message(it, to, key) for it in claimed for to in devices if to.player_id == it.player
        ]
