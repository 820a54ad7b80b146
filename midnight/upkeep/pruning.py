"""Deletes old data in such a way that the audit still passes afterwards."""

import logging
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.lookups import GreaterThanOrEqual, LessThan
from django.utils import timezone

from clubs import deleting, membership
from clubs.models import Person
from coach.record import tallies
from midnight.upkeep import auditing
from moderation.models import Ban, Report
from tables.models import (
    Connection,
    Device,
    DeviceLink,
    Event,
    Player,
    RecoveryKey,
    Seat,
    Table,
    sql,
)
from tables.modes import MODES
from tables.rules.values import PlayerId
from tables.storage import batches, codec

# How long closed tables and other leftovers stay, unless `prune` is told otherwise.
KEPT = timedelta(days=90)

logger = logging.getLogger(__name__)


def closed_tables(before: datetime, *, with_hands: bool) -> list[str]:
    """Returns old closed tables' codes. Those in anyone's My hands need `with_hands`."""
    seated = Seat.objects.filter(table=OuterRef("id"), present=True)
    old = Table.objects.filter(due_at=None, created_at__lt=before)
    closed = old.filter(~Exists(seated), LessThan(_last_event(), before))
    if not with_hands:
        hands = Event.objects.filter(table=OuterRef("id"), player__isnull=False)
        closed = closed.exclude(Exists(hands))
    closed |= Table.objects.filter(deleting=True)
    return list(closed.order_by("id").values_list("code", flat=True))


def idle_players(before: datetime) -> list[PlayerId]:
    """Returns inactive players. One with a recovery key or a club membership is never idle."""
    seated_at = Table.objects.filter(seats__player=OuterRef("id"), seats__present=True)
    playing = seated_at.filter(GreaterThanOrEqual(_last_event(), before))
    connected = Connection.objects.filter(
        player=OuterRef("id"), expires_at__gt=timezone.now().timestamp()
    )
    used = Device.objects.filter(player=OuterRef("id"), seen_at__gte=before)
    key = RecoveryKey.objects.filter(player=OuterRef("id"))
    club = Person.objects.members().filter(player=OuterRef("id"))
    idle = Player.objects.filter(
        *(~Exists(activity) for activity in (playing, connected, used, key, club)),
        seen_at__lt=before,
        visited_at__lt=before,
    )
    return [PlayerId(player) for player in idle.values_list("id", flat=True)]


def delete_table(code: str) -> bool:
    """Returns whether the table was deleted. One that fails its audit is kept as evidence.

    An interrupted deletion is finished by the next call.
    """
    # It needs no lock, because a closed table takes no more moves.
    row = Table.objects.get(code=code)
    if faults := auditing.faults_at(code):
        logger.warning("Table %s is not pruned: %s.", code, faults[0])
        return False
    if not codec.state_of(row).seating.closed:
        return False
    if bank := MODES[row.game].bank:
        bank.carry_forward([row.id])
    if not row.deleting:
        tallies.settle(row)
    with batches.then_pausing():
        Table.objects.filter(id=row.id).update(deleting=True)
    for version in range(batches.SIZE, row.version + batches.SIZE, batches.SIZE):
        with batches.then_pausing(), transaction.atomic():
            sql.delete_events(row.id, through=version)
    with batches.then_pausing():
        row.delete()
    return True


def delete_device_leftovers(before: datetime) -> None:
    """Keeps a signed-out first device while its player exists, or its cookie would work again."""
    batches.delete(DeviceLink.objects.filter(expires_at__lt=timezone.now()))
    players, banned = Player.objects.values("id"), Ban.objects.in_force().values("player")
    orphans = Device.objects.exclude(player__in=players).exclude(player__in=banned)
    unneeded = orphans.exclude(id__in=players).exclude(id__in=Device.objects.values("player"))
    batches.delete(orphans.exclude(player=""))
    batches.delete(unneeded.filter(seen_at__lt=before))


def delete_moderation_leftovers(before: datetime) -> None:
    """Reports that are still in the queue stay, and so does the log."""
    batches.delete(Report.objects.filter(outcome__created_at__lt=before))
    batches.delete(Ban.objects.filter(until__lt=before))
    batches.delete(AccessAttempt.objects.filter(attempt_time__lt=before))
    batches.delete(Session.objects.filter(expire_date__lt=timezone.now()))


def delete_club_leftovers(before: datetime) -> None:
    """Seasons stay for as long as their club does."""
    membership.lapse_requests(before)
    deleting.delete_leftovers()


def _last_event() -> Subquery:
    latest = Event.objects.filter(table=OuterRef("id")).order_by("-version")
    return Subquery(latest.values("created_at")[:1])
