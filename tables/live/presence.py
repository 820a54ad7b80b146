"""Who is connected to which table, across tabs, processes and crashes.

Each socket has a Connection row, which lasts as long as its process renews its one Lease. Whenever
a table's connections change, an Attendance command tells the rules who is connected.
"""

import secrets
import time
from collections.abc import Collection

from django.db import transaction

from tables.live import lookup
from tables.live.database import OUTAGE
from tables.models import Connection, Lease, Seat
from tables.players import devices, limits
from tables.players.devices import DeviceId, SignedOut
from tables.rules.seating.commands import Attendance
from tables.rules.values import PlayerId, Seconds
from tables.storage import clock, codec, rows, store
from tables.storage.store import Update

# Leases use the wall clock, because table time is set back after an outage.
LEASE: Seconds = 15
# The `expires_at` of a connection that is held by its process's lease.
HELD: Seconds = 1e18

_PROCESS = secrets.token_hex(8)


def arrive(code: str, player: PlayerId | None, device: DeviceId | None = None) -> int:
    """Records an open socket, and returns its Connection's id. Raises Refused."""
    table = lookup.table_id(code, player, "")
    alive = Connection.objects.filter(expires_at__gte=time.time())
    if player:
        limits.require_room("sockets_a_player", alive.filter(player=player).count())
    # Seated players are exempt from the table's limit, so that spectators cannot lock them out.
    if not Seat.objects.filter(table=table, player=player or "", present=True).exists():
        limits.require_room("sockets_a_table", alive.filter(table=table).count())
    # It joins the lease only at its first heartbeat, so it expires if the caller times out here.
    connection = Connection.objects.create(
        table_id=table,
        player=player or "",
        device=device or "",
        process=_PROCESS,
        expires_at=time.time() + LEASE,
    ).id
    # Checked after the insert, so that a concurrent sign-out either sees the row or is seen here.
    if device and devices.player_of(device) != player:
        depart(connection)
        raise SignedOut
    return connection


def depart(connection: int) -> None:
    """Expires the row but keeps it, so that the sweep takes attendance if this process does not."""
    Connection.objects.filter(id=connection).update(expires_at=0)


def expire(player: PlayerId, theirs: Collection[DeviceId]) -> set[str]:
    """Ends these devices' connections, and gives the codes of their tables."""
    connections = Connection.objects.filter(player=player, device__in=theirs)
    codes = set(connections.values_list("table__code", flat=True))
    connections.update(expires_at=0)
    return codes


def devices_online(player: PlayerId) -> set[str]:
    alive = Connection.objects.filter(player=player, expires_at__gte=time.time())
    return set(alive.values_list("device", flat=True))


def renew(connections: Collection[int]) -> dict[int, int]:
    """Puts these connections under this process's lease, and maps each to its table's version."""
    return rows.renew(connections, until=HELD) if connections else {}


def renew_lease() -> set[int]:
    """Also deletes expired leases. Returns the ids of the connections that this process holds."""
    is_late = _renewal_is_late()
    # Read the time after that query, which an outage may have delayed.
    now = time.time()
    if is_late:
        not_yet_held = Connection.objects.filter(expires_at__gt=0, expires_at__lt=HELD)
        not_yet_held.update(expires_at=now + LEASE)
        Lease.objects.update(expires_at=now + LEASE)
    Lease(_PROCESS, now + LEASE).save()
    Lease.objects.filter(expires_at__lt=now).delete()
    others = Connection.objects.filter(expires_at=HELD).exclude(process=_PROCESS)
    others.exclude(process__in=Lease.objects.values("process")).update(expires_at=0)
    held = Connection.objects.filter(process=_PROCESS, expires_at=HELD)
    return set(held.values_list("id", flat=True))


def _renewal_is_late() -> bool:
    """A late renewal suggests a database outage, during which no process could renew."""
    ours = Lease.objects.filter(process=_PROCESS).first()
    return ours is not None and ours.expires_at < time.time() + LEASE / 2


def abandoned() -> list[str]:
    """The codes of the tables that have an expired connection, and so need attendance taken.

    Returns none after an outage, until `renew_lease` has extended the leases.
    """
    if _renewal_is_late():
        return []
    expired = Connection.objects.filter(expires_at__lt=time.time())
    return list(expired.values_list("table__code", flat=True).distinct())


def take_attendance(code: str) -> Update | None:
    try:
        with transaction.atomic():
            row = store.lock(code)
            _delete_expired(code)
            if codec.state_of(row).seating.closed:
                return None
            online = frozenset(map(PlayerId, row.connections.values_list("player", flat=True)))
            return store.apply_to(row, Attendance(online, clock.reconnect_by()), None)
    except OUTAGE:
        raise
    except Exception:
        # Delete the expired connections anyway, so that the sweep stops retrying this table.
        _delete_expired(code)
        raise


def _delete_expired(code: str) -> None:
    Connection.objects.filter(table__code=code, expires_at__lt=time.time()).delete()
