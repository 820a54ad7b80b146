"""New versions of tables, and the rows that saving them writes."""

from collections.abc import Iterator, Sequence

from django.utils import timezone

from tables.models import Roster, Table, sql
from tables.rules.context import Entry
from tables.rules.game import TableState
from tables.rules.moves import HandEnded
from tables.rules.seating.state import NOBODY, Seating
from tables.rules.values import PlayerId, Value
from tables.storage import attempts, codec
from tables.storage.codec import Snapshot


class Change(Value, frozen=True):
    """A new version of a table. `row` has the new values already, but is not saved yet."""

    row: Table
    version: int
    before: TableState | None
    state: TableState
    entries: tuple[Entry, ...]
    snapshot: Snapshot
    # The JSON for its Roster row if that has changed, which is empty if it now needs none.
    roster: str | None


def save(changes: Sequence[Change]) -> None:
    if not changes:
        return
    sql.update_tables({change.row.id: change.row for change in changes}.values())
    sql.add_events([event for change in changes for event in _events(change)], timezone.now())
    sql.add_transfers(transfer for change in changes for transfer in _transfers(change))
    sql.save_seats(seat for change in changes for seat in _changed_seats(change))
    for change in changes:
        if change.roster is not None:
            _save_roster(change)
    attempts.mark_committing()


def _events(change: Change) -> Iterator[sql.Row]:
    for position, entry in enumerate(change.entries):
        stored = codec.kind_of(entry.event), codec.FORMAT, codec.dump(entry.event)
        player = _whose_hand(entry.event, change.state.seating)
        yield change.row.id, change.version, position, *stored, player


def _transfers(change: Change) -> Iterator[sql.Row]:
    for position, entry in enumerate(change.entries):
        for moved in entry.transfers:
            yield moved.source, moved.target, moved.amount, change.row.id, change.version, position


def _whose_hand(event: object, seating: Seating) -> PlayerId | None:
    """The player whose record gets this hand. A guest's hand counts only in a one-phone game."""
    if not isinstance(event, HandEnded) or (event.who.seat in seating.guests and not seating.solo):
        return None
    owner = seating.owners.get(event.who.seat)
    return None if owner == NOBODY else owner


def _changed_seats(change: Change) -> list[sql.Row]:
    after, before = change.state.seating, change.before.seating if change.before else None
    if before and (after.owners, after.absent) == (before.owners, before.absent):
        return []
    return [
        (change.row.id, *seat) for seat in _seats(after) - (_seats(before) if before else set())
    ]


def _seats(seating: Seating) -> set[tuple[int, str, bool]]:
    people = ((seat, owner) for seat, owner in seating.owners.items() if owner != NOBODY)
    return {(seat, owner, seat not in seating.absent) for seat, owner in people}


def _save_roster(change: Change) -> None:
    Roster.objects.filter(table=change.row).delete()
    if change.roster:
        Roster.objects.create(
            table=change.row, hash=change.snapshot.roster_hash, data=change.roster
        )
