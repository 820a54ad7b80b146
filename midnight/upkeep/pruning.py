"""Deleting what nobody will ask for again, so that the audit still holds afterwards."""

import logging
from datetime import datetime

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.lookups import GreaterThanOrEqual, LessThan
from django.utils import timezone

from moderation.models import Ban, Report
from tables import audit
from tables.live import snapshots, store
from tables.models import Connection, Event, Player, Seat, Table, Transfer
from tables.modes import MODES
from tables.rules.values import PlayerId

logger = logging.getLogger(__name__)


def closed_tables(before: datetime) -> list[str]:
    seated = Seat.objects.filter(table=OuterRef("id"), present=True)
    old = Table.objects.filter(due_at=None, created_at__lt=before)
    closed = old.filter(~Exists(seated), LessThan(_last_event(), before))
    return list(closed.order_by("id").values_list("code", flat=True))


def idle_players(before: datetime) -> list[PlayerId]:
    theirs = Table.objects.filter(seats__player=OuterRef("id"), seats__present=True)
    playing = theirs.filter(GreaterThanOrEqual(_last_event(), before))
    here = Connection.objects.filter(
        player=OuterRef("id"), expires_at__gt=timezone.now().timestamp()
    )
    idle = Player.objects.filter(~Exists(playing), ~Exists(here), seen_at__lt=before)
    return [PlayerId(player) for player in idle.values_list("id", flat=True)]


@transaction.atomic
def delete_table(code: str) -> bool:
    """A table that fails its audit is kept, as the evidence."""
    row = store.lock(code)
    if faults := audit.faults(code):
        logger.warning("Table %s is not pruned: %s.", code, faults[0])
        return False
    if not snapshots.state_of(row).seating.closed:
        return False
    if bank := MODES[row.game].bank:
        bank.carry_forward([row.id])
    Transfer.objects.filter(event__table=row).delete()
    row.delete()
    return True


def delete_moderation_leftovers(before: datetime) -> None:
    """Reports that are still in the queue stay, and so does the log."""
    Report.objects.filter(outcome__created_at__lt=before).delete()
    Ban.objects.filter(until__lt=before).delete()
    AccessAttempt.objects.filter(attempt_time__lt=before).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()


def _last_event() -> Subquery:
    latest = Event.objects.filter(table=OuterRef("id")).order_by("-version")
    return Subquery(latest.values("created_at")[:1])
