"""Who is connected to which table, across tabs, processes and crashes."""

import time
from collections.abc import Collection

from django.db import transaction

from tables import limits
from tables.live import clock, lookup, rows, snapshots, store
from tables.live.database import OUTAGE
from tables.live.store import Update
from tables.models import Connection, Seat
from tables.rules.seating.commands import Attendance
from tables.rules.values import PlayerId, Seconds

# By the wall clock: table time jumps, and a lease is about a process and not about a game.
LEASE: Seconds = 15


def arrive(code: str, player: PlayerId | None, network: str) -> int:
    """Record an open socket, and give its id. Raises Refused."""
    table = lookup.table_id(code, player, network)
    alive = Connection.objects.filter(expires_at__gte=time.time())
    if player:
        limits.require_room("sockets_a_player", alive.filter(player=player).count())
    # Strangers who only watch cannot keep a player from their seat.
    if not Seat.objects.filter(table=table, player=player or "", present=True).exists():
        limits.require_room("sockets_a_table", alive.filter(table=table).count())
    expires_at = time.time() + LEASE
    return Connection.objects.create(table_id=table, player=player or "", expires_at=expires_at).id


def depart(connection: int) -> None:
    """Only ends the lease, so that the sweep takes attendance if this process never does."""
    Connection.objects.filter(id=connection).update(expires_at=0)


def renew(connections: Collection[int]) -> dict[int, int]:
    """Keep these connections alive, and give the version of each one's table."""
    return rows.renew(connections, until=time.time() + LEASE) if connections else {}


def abandoned() -> list[str]:
    """The tables that have a connection which has ended, and whose seats may not know it."""
    expired = Connection.objects.filter(expires_at__lt=time.time())
    return list(expired.values_list("table__code", flat=True).distinct())


def take_attendance(code: str) -> Update | None:
    now = clock.now()
    try:
        with transaction.atomic():
            row = store.lock(code)
            _forget_the_dead(code)
            if snapshots.state_of(row).seating.closed:
                return None
            online = frozenset(map(PlayerId, row.connections.values_list("player", flat=True)))
            return store.apply_to(row, Attendance(online), None, now)
    except OUTAGE:
        raise
    except Exception:
        # Or the sweep would try a broken table for ever.
        _forget_the_dead(code)
        raise


def _forget_the_dead(code: str) -> None:
    Connection.objects.filter(table__code=code, expires_at__lt=time.time()).delete()
