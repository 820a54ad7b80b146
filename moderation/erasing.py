"""The one way to erase a name, for Forget me and for a moderator's reset.

It goes from the state and the events of every table, and from every club. So do the names of the
player's guests, which that player chose.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from asgiref.sync import async_to_sync
from django.db import transaction
from msgspec import structs

from tables.live import dispatch
from tables.models import Table
from tables.rules.seating.events import ClaimGranted
from tables.rules.seating.state import Seating, Who
from tables.rules.values import PlayerId, SeatId, Value
from tables.storage import batches, codec, rows, store
from tables.storage.store import Update

Renaming = Callable[[Who], Who]


def erase_at(code: str, player: PlayerId, rename: Renaming) -> None:
    """It can be done again if it is cut short."""
    row = Table.objects.get(code=code)
    seating = codec.state_of(row).seating
    seats = {seat: rename for seat, owner in seating.owners.items() if owner == player}
    _rename_in_events(row, seats, after=0)
    for lost, version in _lost_to_claims(row, seating, player):
        _rename_in_events(row, dict.fromkeys(lost, rename), after=0, before=version)
    with batches.then_pausing():
        async_to_sync(dispatch.commit)(_rename_in_state, code, seats)
    # The others have played on meanwhile, and the end of a round names all who were in it.
    _rename_in_events(Table.objects.get(code=code), seats, after=row.version)


def _lost_to_claims(
    table: Table, seating: Seating, player: PlayerId
) -> Iterator[tuple[list[SeatId], int]]:
    """Each seat that was claimed from them, with its guests, and the version that took it."""
    if not seating.displaced:
        return
    grants = table.events.filter(kind=codec.kind_of(ClaimGranted)).order_by("version")
    versions = grants.values_list("version", flat=True)
    # Each grant displaces one player. Any that was made since `seating` was read is left over.
    for (now, was), version in zip(seating.displaced.items(), versions, strict=False):
        if seating.owners[now] == player:
            yield [seat for seat in seating.owners if seating.holder(seat) == was], version


def _rename_in_events(
    table: Table, seats: Mapping[SeatId, Renaming], after: int, before: int | None = None
) -> None:
    """Without the table's lock, because a long game has many and the others are playing on."""
    before = before or table.version + 1
    for first in range(after + 1, before, batches.SIZE):
        changed, stop = [], min(first + batches.SIZE, before)
        for row in table.events.filter(version__gte=first, version__lt=stop):
            event = codec.event_of(table.game, row)
            if (renamed := renamed_in(event, seats)) != event:
                codec.put_event(row, renamed)
                changed.append(row)
        with batches.then_pausing():
            rows.rewrite_events(changed)


def _rename_in_state(code: str, seats: Mapping[SeatId, Renaming]) -> Update:
    with transaction.atomic():
        row = store.lock(code)
        return store.rewrite(row, renamed_in(codec.state_of(row), seats))


def renamed_in(value: Any, seats: Mapping[SeatId, Renaming]) -> Any:
    """A name is only ever stored in a Who, wherever in a state or an event that may be."""
    match value:
        case Who(seat=seat) if seat in seats:
            return seats[seat](value)
        case Value():
            return value.but(**renamed_in(structs.asdict(value), seats))
        case dict():
            return {renamed_in(key, seats): renamed_in(it, seats) for key, it in value.items()}
        case tuple() | list() | frozenset():
            return type(value)(renamed_in(inner, seats) for inner in value)
    return value
