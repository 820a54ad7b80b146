"""Who is connected to which table, across tabs, processes and crashes."""

import secrets

from django.db import transaction

from tables.live import clock, snapshots, store
from tables.live.store import Update
from tables.models import Connection, Table
from tables.rules.seating.commands import Attendance
from tables.rules.values import PlayerId, Seconds

LEASE: Seconds = 15
PROCESS = secrets.token_hex(16)


def arrive(code: str, player: PlayerId) -> int:
    """Record an open socket, and give its id."""
    return Connection.objects.create(
        table=Table.objects.only("id").get(code=code),
        player=player,
        process=PROCESS,
        expires_at=clock.now() + LEASE,
    ).id


def depart(connection: int) -> None:
    Connection.objects.filter(id=connection).delete()


def renew() -> dict[int, int]:
    """Keep this process's connections alive, and give the version of each one's table."""
    ours = Connection.objects.filter(process=PROCESS)
    ours.update(expires_at=clock.now() + LEASE)
    return dict(ours.values_list("id", "table__version"))


def abandoned() -> list[str]:
    """The tables that have a connection whose process died without saying so."""
    expired = Connection.objects.filter(expires_at__lt=clock.now())
    return list(expired.values_list("table__code", flat=True).distinct())


def take_attendance(code: str) -> Update | None:
    now = clock.now()
    with transaction.atomic():
        row = store.lock(code)
        row.connections.filter(expires_at__lt=now).delete()
        if snapshots.state_of(row).seating.closed:
            return None
        online = frozenset(map(PlayerId, row.connections.values_list("player", flat=True)))
        return store.apply_to(row, Attendance(online), None, now)
