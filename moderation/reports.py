"""Files reports: on a player, with a copy of the table's recent log, or on a club's name."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from clubs.models import Club
from moderation import checks, history
from moderation.models import Report
from tables.language.current import in_english
from tables.models import Player, Table
from tables.players import profiles
from tables.rules.seating.state import NOBODY, Seating, Who
from tables.rules.values import PlayerId, Refused, SeatId
from tables.storage import codec

REPORTS_A_DAY = 20
LINES_KEPT = 60


def reportable(seating: Seating, reporter: PlayerId) -> list[Who]:
    """The other people who are or were at the table, those still there first."""
    if seating.owned_by(reporter) is None:
        raise Refused("Only someone who has been at this table can report a player.")
    seats = (*(seat.id for seat in seating.present), *reversed(seating.absent))
    return [seating.who(seat) for seat in seats if seating.owners[seat] not in (reporter, NOBODY)]


def send(table: Table, reporter: PlayerId, seat: SeatId, reason: str, note: str) -> Report:
    """`seat` is one of those that are `reportable`. Raises Refused."""
    if banned := checks.why_banned(reporter):
        raise banned
    seating = codec.state_of(table).seating
    report = Report(
        code=table.code,
        reporter=reporter,
        reason=reason,
        note=note,
        player=seating.owners[seat],
        name=seating.who(seat).name,
    )
    # Fail early, before reading the table's events. `_file` checks again under the lock.
    _require_allowance(report)
    report.earlier_names = history.earlier_names(table, seat)
    with in_english():
        report.happened = [line.words for line in history.lines(table, LINES_KEPT)]
    return _file(report)


def send_on_club(club: Club, reporter: PlayerId) -> Report:
    """Reports a club's name. Any visitor may do so, and is stored as a player if new."""
    if banned := checks.why_banned(reporter):
        raise banned
    if not Player.objects.filter(id=reporter).exists():
        profiles.count_if_new(reporter)
        profiles.store(reporter)
    return _file(Report(club=club.id, reporter=reporter, reason=Report.Reason.NAME, name=club.name))


def _file(report: Report) -> Report:
    with transaction.atomic():
        sender = Player.objects.select_for_update().filter(id=report.reporter).first()
        if sender is None:
            raise Refused("Only a player can send a report.")
        _require_allowance(report)
        report.reporter_name = sender.name
        report.save()
    return report


def _require_allowance(report: Report) -> None:
    sent = Report.objects.filter(reporter=report.reporter)
    same = sent.filter(player=report.player, code=report.code, club=report.club)
    if same.filter(reason=report.reason, outcome=None).exists():
        raise Refused("You have reported that already, and a moderator will look at it.")
    if sent.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        raise Refused(
            "You can send {count} reports a day. Try again tomorrow.", count=REPORTS_A_DAY
        )
