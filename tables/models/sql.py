"""All the SQL with which the site serves, outside the ORM. It runs on SQLite and on PostgreSQL.

Building a query in the ORM costs several times as much as running it. So what every page reads is
built once, by `prepared`, and what every move or socket reads and writes is written out here.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache, wraps
from operator import attrgetter
from typing import Any

from django.db import connections
from django.db.models import QuerySet

from tables.models.running import Uptime
from tables.models.tables import Table
from tables.rules.values import Seconds

# SQLite allows 999 parameters in a statement, and an event takes eight.
MOST_EVENTS = 120

Row = tuple[Any, ...]
Query = QuerySet[Any, Any]

# In the model's order, as `from_db` requires. Any other column is loaded when it is first used.
_READ = (
    *("id", "code", "game", "secret", "format", "version", "snapshot"),
    *("roster_hash", "held_for", "due_at", "deleting"),
)
_WRITTEN = ("version", "format", "snapshot", "roster_hash", "due_at", "listed", "attended")
_SELECT_TABLES = f"SELECT {', '.join(_READ)} FROM tables_table WHERE code IN "
_UPDATE_TABLE = f"UPDATE tables_table SET {' = %s, '.join(_WRITTEN)} = %s WHERE id = %s"


def prepared(build: Callable[..., Query]) -> Callable[..., list[Row]]:
    """Builds a `values_list` query once, and runs it with each call's arguments, which are text.

    Nothing else in the query may vary. Its columns come as the driver gives them, so a time has no
    zone on SQLite.
    """

    @cache
    def compiled(count: int) -> tuple[str, Sequence[Any], dict[str, int]]:
        markers = {f"argument {place}": place for place in range(count)}
        return *build(*markers).query.sql_with_params(), markers

    @wraps(build)
    def run(*arguments: str) -> list[Row]:
        statement, values, markers = compiled(len(arguments))
        return _run(statement, *[arguments[markers[it]] if it in markers else it for it in values])

    return run


def table(code: str, *, lock: bool = False) -> Table:
    # With NO KEY, a row that merely refers to this table does not wait for its lock.
    for row in _tables([code], "FOR NO KEY UPDATE" if lock else ""):
        return row
    raise Table.DoesNotExist(code)


def lock_available(codes: Collection[str]) -> dict[str, Table]:
    """Locks those of these tables that nobody else holds, so it never waits or deadlocks."""
    return {row.code: row for row in _tables(codes, "FOR NO KEY UPDATE SKIP LOCKED")}


def update_tables(rows: Iterable[Table]) -> None:
    _run_for_each(_UPDATE_TABLE, map(attrgetter(*_WRITTEN, "id"), rows))


def add_events(events: Sequence[Row], at: datetime) -> None:
    """Each has its table's id, version, position, kind, format, data and player."""
    created_at = _datetime(at)
    for first in range(0, len(events), MOST_EVENTS):
        some = events[first : first + MOST_EVENTS]
        _run(
            "INSERT INTO tables_event"
            " (table_id, version, position, kind, format, data, player_id, created_at)"
            f" VALUES {', '.join([_placeholders(8)] * len(some))}",
            *[value for event in some for value in (*event, created_at)],
        )


def add_transfers(transfers: Iterable[Row]) -> None:
    """Each has its source, target and amount, and its event's table id, version and position."""
    _run_for_each(
        "INSERT INTO tables_transfer (event_id, source, target, amount) SELECT id, %s, %s, %s"
        " FROM tables_event WHERE table_id = %s AND version = %s AND position = %s",
        transfers,
    )


def save_seats(seats: Iterable[Row]) -> None:
    """Each has its table's id, its number, its player and whether they are present."""
    _run_for_each(
        "INSERT INTO tables_seat (table_id, number, player_id, present) VALUES (%s, %s, %s, %s)"
        " ON CONFLICT (table_id, number)"
        " DO UPDATE SET player_id = excluded.player_id, present = excluded.present",
        seats,
    )


def latest_events(row: Table, since: int, but_for: str, most: int) -> list[Row]:
    """The version, data and format of events after `since`, but for one kind. Latest first."""
    return _run(
        "SELECT version, data, format FROM tables_event"
        " WHERE table_id = %s AND version > %s AND version <= %s AND kind <> %s"
        " ORDER BY version DESC, position DESC LIMIT %s",
        *(row.id, since, row.version, but_for, most),
    )


def rewrite_events(events: Iterable[Any]) -> None:
    """Like `bulk_update`, which would hold the lock while it builds a far longer statement."""
    _run_for_each(
        "UPDATE tables_event SET kind = %s, format = %s, data = %s WHERE id = %s",
        map(attrgetter("kind", "format", "data", "id"), events),
    )


def delete_events(table: int, through: int) -> None:
    """Deletes events up to that version, and their transfers. The ORM would load them all first."""
    events = "FROM tables_event WHERE table_id = %s AND version <= %s"
    _run(f"DELETE FROM tables_transfer WHERE event_id IN (SELECT id {events})", table, through)
    _run(f"DELETE {events}", table, through)


def uptime() -> Uptime | None:
    columns = "id", "beat_at", "behind", "furthest"
    found = _run(f"SELECT {', '.join(columns)} FROM tables_uptime")
    return Uptime.from_db("default", columns, found[0]) if found else None


def visitor(device: str, noted_since: datetime) -> Row:
    """The player in the device's row, whether a visit is due to be noted, and the player's name,
    colour and avatar. Each is None where there is no such row.
    """
    return _run(
        "SELECT device.player, coalesce(device.seen_at, player.visited_at) < %s,"
        " player.name, player.colour, player.avatar FROM (SELECT %s AS id) AS browser"
        " LEFT JOIN tables_device AS device ON device.id = browser.id"
        " LEFT JOIN tables_player AS player ON player.id = coalesce(device.player, browser.id)",
        *(_datetime(noted_since), device),
    )[0]


def connections_at(table: int) -> list[Row]:
    """The id, player and expiry of each."""
    return _run("SELECT id, player, expires_at FROM tables_connection WHERE table_id = %s", table)


def count_connections(player: str, alive_at: Seconds) -> int:
    query = "SELECT count(*) FROM tables_connection WHERE player = %s AND expires_at >= %s"
    return int(_run(query, player, alive_at)[0][0])


def add_connection(table: int, player: str, device: str, process: str, until: Seconds) -> int:
    statement = (
        "INSERT INTO tables_connection (table_id, player, device, process, expires_at)"
        " VALUES (%s, %s, %s, %s, %s) RETURNING id"
    )
    return int(_run(statement, table, player, device, process, until)[0][0])


def delete_connections(ids: Iterable[int]) -> None:
    _run_for_each("DELETE FROM tables_connection WHERE id = %s", zip(ids))


def renew_connections(ids: Collection[int], until: Seconds) -> list[Row]:
    """Gives the id of each that is alive, with its table's `version` and `held_for`."""
    # `expires_at > 0` avoids reviving a connection that has departed meanwhile.
    alive = f"tables_connection.id IN {_placeholders(len(ids))} AND expires_at > 0"
    _run(
        f"UPDATE tables_connection SET expires_at = %s WHERE {alive} AND expires_at < %s",
        *(until, *ids, until),
    )
    return _run(
        "SELECT tables_connection.id, version, held_for FROM tables_connection"
        f" JOIN tables_table ON tables_table.id = table_id WHERE {alive}",
        *ids,
    )


def _tables(codes: Collection[str], lock: str) -> list[Table]:
    lock = lock if connections["default"].features.has_select_for_update else ""
    found = _run(f"{_SELECT_TABLES}{_placeholders(len(codes))} {lock}", *codes)
    return [Table.from_db("default", _READ, values) for values in found]


def _run(statement: str, *values: Any) -> list[Row]:
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def _run_for_each(statement: str, rows: Iterable[Row]) -> None:
    if listed := list(rows):
        with connections["default"].cursor() as cursor:
            cursor.executemany(statement, listed)


def _datetime(when: datetime) -> object:
    return connections["default"].ops.adapt_datetimefield_value(when)


def _placeholders(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
