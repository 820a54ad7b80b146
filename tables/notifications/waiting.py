"""Finds the players whom a table is waiting for, while none of their pages at it is showing."""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.models import Connection, Seat, Subscription, Table, sql
from tables.notifications.notices import Notice, unsent
from tables.rules.values import PlayerId, Seconds, Value
from tables.storage import clock, codec

# How long a notice lasts when no clock is running at its table.
UNTIMED: Seconds = 5 * 60


class Unwatched(Value, frozen=True):
    """A version of a table, and its players who want notices and are not looking."""

    code: str
    version: int
    players: frozenset[PlayerId]


def unwatched() -> set[Unwatched]:
    found: defaultdict[tuple[str, int], set[PlayerId]] = defaultdict(set)
    for code, version, player in _unwatched_seats():
        found[code, version].add(player)
    return {Unwatched(*table, frozenset(players)) for table, players in found.items()}


def notices_at(table: Unwatched) -> list[Notice]:
    """Those that have not been sent. A game of one's own hurries nobody, and so has none."""
    row = sql.table(table.code)
    state, now = codec.state_of(row), clock.now() - row.held_for
    seating, notices = state.seating, []
    for wait in () if seating.solo or seating.paused or seating.closed else state.waits:
        player = seating.owners[wait.seat]
        # A seat that has only just lost its socket may be reloading.
        if player not in table.players or seating.seat(wait.seat).grace_until is not None:
            continue
        # Ready can be asked for again before a round, and a phone may play several turns in one.
        stamp = seating.ready_check if wait.what == "ready" else wait.seat
        until = timezone.now() + timedelta(seconds=wait.until - now if wait.until else UNTIMED)
        occasion = f"{wait.what} {state.round_id} {stamp}"
        notices.append(Notice(player, row.id, row.code, wait.what, occasion, until))
    return unsent(notices)


@sql.prepared
def _unwatched_seats() -> sql.Query:
    # Every open table that others can join has a deadline, if only the one for closing it.
    running = Table.objects.filter(due_at__gte=0, format__lte=codec.FORMAT)
    pages = Connection.objects.filter(table=OuterRef("table"), player=OuterRef("player"))
    return Seat.objects.filter(
        Exists(Subscription.objects.filter(player=OuterRef("player"))),
        ~Exists(pages.filter(showing=True, expires_at__gt=0)),
        table__in=running,
        present=True,
    ).values_list("table__code", "table__version", "player")
