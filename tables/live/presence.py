"""Who is connected to which table, across tabs, processes and crashes.

Each socket has a Connection row, which lasts as long as its process renews its one Lease. Whenever
a table's connections change, an Attendance command tells the rules who is connected.
"""

import secrets
import time
from collections.abc import Collection

from django.db.models import QuerySet

from tables.models import Connection, Lease, Table, sql
from tables.players import limits
from tables.players.devices import DeviceId
from tables.rules.seating.commands import Attendance
from tables.rules.values import PlayerId, Seconds
from tables.storage import clock, codec

# Leases use the wall clock, because table time is set back after an outage.
LEASE: Seconds = 15
# The `expires_at` of a connection that is held by its process's lease.
HELD: Seconds = 1e18

_PROCESS = secrets.token_hex(8)


def arrive(row: Table, player: PlayerId | None, device: DeviceId | None = None) -> int:
    """Records an open socket, and returns its Connection's id. Raises Refused."""
    now, seating = time.time(), codec.state_of(row).seating
    if player:
        limits.require_room("sockets_a_player", sql.count_connections(player, alive_at=now))
    # Seated players are exempt from the table's limit, so that spectators cannot lock them out.
    if all(seating.owners[seat.id] != player for seat in seating.present):
        alive = sum(expires_at >= now for *_, expires_at in sql.connections_at(row.id))
        limits.require_room("sockets_a_table", alive)
    # It joins the lease only at its first heartbeat, so it expires if the caller times out here.
    return sql.add_connection(row.id, player or "", device or "", _PROCESS, until=now + LEASE)


def attendance(row: Table) -> Attendance | None:
    """Deletes the table's expired connections, and gives the command that says who is left."""
    now, connections = time.time(), sql.connections_at(row.id)
    sql.delete_connections(id_ for id_, _, expires_at in connections if expires_at < now)
    if codec.state_of(row).seating.closed:
        return None
    online = frozenset(player for _, player, expires_at in connections if expires_at >= now)
    return Attendance(online, clock.reconnect_by() - row.held_for)


def attendance_without(connection: int, row: Table) -> Attendance | None:
    sql.delete_connections([connection])
    return attendance(row)


def depart(connection: int) -> None:
    """Expires the row but keeps it, so that the sweep takes attendance."""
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


def renew(connections: Collection[int]) -> dict[int, tuple[int, Seconds]]:
    """Puts these connections under this process's lease. Gives each's table's version and time."""
    alive, now = sql.renew_connections(connections, until=HELD) if connections else [], clock.now()
    return {connection: (version, now - held_for) for connection, version, held_for in alive}


def vouched_for() -> QuerySet[Connection]:
    """The connections whose process shows signs of life. A dead one's last until its lease ends."""
    running = Lease.objects.filter(expires_at__gte=_renewed_on_time()).values("process")
    alive = Connection.objects.filter(expires_at__gte=time.time())
    return alive.filter(process=_PROCESS) | alive.filter(process__in=running)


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
    return ours is not None and ours.expires_at < _renewed_on_time()


def _renewed_on_time() -> Seconds:
    """The earliest that a lease expires if its process has not missed two renewals."""
    return time.time() + LEASE / 2


def abandoned() -> list[str]:
    """The codes of the tables that have an expired connection, and so need attendance taken.

    Returns none after an outage, until `renew_lease` has extended the leases.
    """
    if _renewal_is_late():
        return []
    expired = Connection.objects.filter(expires_at__lt=time.time())
    return list(expired.values_list("table__code", flat=True).distinct())


def delete_expired(code: str) -> None:
    Connection.objects.filter(table__code=code, expires_at__lt=time.time()).delete()


def set_showing(connection: int, showing: bool) -> None:
    Connection.objects.filter(id=connection).update(showing=showing)
