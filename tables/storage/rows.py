"""The rows that moves and heartbeats read and write, for many tables at once.

This uses plain SQL, because building the queries in the ORM costs more than the rest of a move.
"""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from django.db import connections, transaction
from django.utils import timezone

from tables.models import Event, Seat, Table
from tables.rules.context import Entry
from tables.rules.game import TableState
from tables.rules.moves import HandEnded
from tables.rules.seating.state import NOBODY, Seating
from tables.rules.values import PlayerId, Seconds, Value
from tables.storage import attempts, codec

COLUMNS = ("id", "code", "game", "secret", "format", "version", "snapshot", "due_at")
# SQLite allows 999 parameters in a statement, and an event takes eight.
MOST_EVENTS = 120

_UPDATED_COLUMNS = ("version", "format", "snapshot", "due_at", "listed", "attended")
_updated_values = attrgetter(*_UPDATED_COLUMNS)
_UPDATE_TABLE = f"UPDATE tables_table SET {' = %s, '.join(_UPDATED_COLUMNS)} = %s WHERE id = %s"


class Change(Value, frozen=True):
    """A new version of a table. `row` has the new values already, but is not saved yet."""

    row: Table
    version: int
    before: TableState | None
    state: TableState
    entries: tuple[Entry, ...]


def lock_available(codes: Collection[str]) -> dict[str, Table]:
    """Locks those of these tables that nobody else holds, so it never waits or deadlocks."""
    database = connections["default"]
    query = (
        f"SELECT {', '.join(COLUMNS)} FROM tables_table WHERE code IN {_placeholders(len(codes))}"
    )
    if database.features.has_select_for_update:
        query += " FOR NO KEY UPDATE SKIP LOCKED"
    with database.cursor() as cursor:
        cursor.execute(query, list(codes))
        rows = [Table(**dict(zip(COLUMNS, found, strict=True))) for found in cursor.fetchall()]
    return {row.code: row for row in rows}


def save(changes: Sequence[Change]) -> None:
    if not changes:
        return
    rows = {change.row.id: change.row for change in changes}.values()
    entries = [(change, position) for change in changes for position in range(len(change.entries))]
    with connections["default"].cursor() as cursor:
        cursor.executemany(_UPDATE_TABLE, [(*_updated_values(row), row.id) for row in rows])
        for first in range(0, len(entries), MOST_EVENTS):
            _add_events(cursor, entries[first : first + MOST_EVENTS])
        if transfers := [moved for entry in entries for moved in _transfers(*entry)]:
            cursor.executemany(
                "INSERT INTO tables_transfer (event_id, source, target, amount) SELECT id, %s, %s,"
                " %s FROM tables_event WHERE table_id = %s AND version = %s AND position = %s",
                transfers,
            )
    if seats := [seat for change in changes for seat in _changed_seats(change)]:
        # Only each seat's last change, since one statement may not change a row twice.
        Seat.objects.bulk_create(
            {(seat.table_id, seat.number): seat for seat in seats}.values(),
            update_conflicts=True,
            unique_fields=["table", "number"],
            update_fields=["player", "present"],
        )
    attempts.mark_committing()


def rewrite_events(events: Sequence[Event]) -> None:
    """Like `bulk_update`, which would hold the lock while it builds a far longer statement."""
    if events:
        with transaction.atomic(), connections["default"].cursor() as cursor:
            cursor.executemany(
                "UPDATE tables_event SET kind = %s, format = %s, data = %s WHERE id = %s",
                [(event.kind, event.format, event.data, event.id) for event in events],
            )


def delete_events(table: int, through: int) -> None:
    """Deletes events up to that version, and their transfers. The ORM would load them all first."""
    events = "FROM tables_event WHERE table_id = %s AND version <= %s"
    with transaction.atomic(), connections["default"].cursor() as cursor:
        transfers = f"FROM tables_transfer WHERE event_id IN (SELECT id {events})"
        for clause in transfers, events:
            cursor.execute(f"DELETE {clause}", [table, through])


def renew(ids: Collection[int], until: Seconds) -> dict[int, int]:
    """Extends these connections to `until`, and maps each to its table's version."""
    id_filter = f"tables_connection.id IN {_placeholders(len(ids))}"
    with connections["default"].cursor() as cursor:
        # `expires_at > 0` avoids reviving a connection that has departed meanwhile.
        cursor.execute(
            f"UPDATE tables_connection SET expires_at = %s WHERE {id_filter}"
            " AND expires_at > 0 AND expires_at < %s",
            [until, *ids, until],
        )
        cursor.execute(
            "SELECT tables_connection.id, version FROM tables_connection"
            f" JOIN tables_table ON tables_table.id = table_id WHERE {id_filter}"
            " AND expires_at > 0",
            list(ids),
        )
        return dict(cursor.fetchall())


def _add_events(cursor: Any, entries: Sequence[tuple[Change, int]]) -> None:
    now, values = cursor.db.ops.adapt_datetimefield_value(timezone.now()), list[object]()
    for change, position in entries:
        event = change.entries[position].event
        values += change.row.id, change.version, position, codec.kind_of(event), codec.FORMAT
        values += codec.dump(event), _whose_hand(event, change.state.seating), now
    cursor.execute(
        "INSERT INTO tables_event"
        " (table_id, version, position, kind, format, data, player_id, created_at)"
        f" VALUES {', '.join([_placeholders(8)] * len(entries))}",
        values,
    )


def _transfers(change: Change, position: int) -> list[tuple[str | int, ...]]:
    event = change.row.id, change.version, position
    return [(it.source, it.target, it.amount, *event) for it in change.entries[position].transfers]


def _whose_hand(event: object, seating: Seating) -> PlayerId | None:
    """The player whose record gets this hand. A guest's hand counts only in a one-phone game."""
    if not isinstance(event, HandEnded) or (event.who.seat in seating.guests and not seating.solo):
        return None
    owner = seating.owners.get(event.who.seat)
    return None if owner == NOBODY else owner


def _changed_seats(change: Change) -> list[Seat]:
    after, before = change.state.seating, change.before.seating if change.before else None
    if before and (after.owners, after.absent) == (before.owners, before.absent):
        return []
    return [
        Seat(table=change.row, number=number, player_id=player, present=present)
        for number, player, present in _seats(after) - (_seats(before) if before else set())
    ]


def _seats(seating: Seating) -> set[tuple[int, str, bool]]:
    people = ((seat, owner) for seat, owner in seating.owners.items() if owner != NOBODY)
    return {(seat, owner, seat not in seating.absent) for seat, owner in people}


def _placeholders(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
