"""Erases a player's name from a table, for both Forget me and a moderator's reset.

It rewrites the table's state and events, including the names of the player's guests, which that
player chose.
"""

from collections.abc import Callable, Container, Iterator
from typing import Any

from asgiref.sync import async_to_sync
from django.db import transaction
from msgspec import structs

from tables.live import dispatch
from tables.models import Table, sql
from tables.rules.seating.events import ClaimGranted
from tables.rules.seating.state import Seating, Who
from tables.rules.values import PlayerId, SeatId, Value
from tables.storage import batches, codec, store
from tables.storage.store import Update

Renaming = Callable[[Who], Who]


def erase_at(code: str, player: PlayerId, rename: Renaming) -> None:
    """Renames the player's seats throughout one table. It is safe to repeat if interrupted."""
    row = Table.objects.get(code=code)
    seating = codec.state_of(row).seating
    rename_own = _among({seat for seat, owner in seating.owners.items() if owner == player}, rename)
    _rename_in_events(row, rename_own, after=0)
    for lost, version in _lost_to_claims(row, seating, player):
        _rename_in_events(row, _among(lost, rename), after=0, before=version)
    with batches.then_pausing():
        async_to_sync(dispatch.commit)(_rename_in_state, code, rename_own)
    # Catch up on events saved meanwhile, since the end of a round names everyone who was in it.
    _rename_in_events(Table.objects.get(code=code), rename_own, after=row.version)


def _among(seats: Container[SeatId], rename: Renaming) -> Renaming:
    return lambda who: rename(who) if who.seat in seats else who


def _lost_to_claims(
    table: Table, seating: Seating, player: PlayerId
) -> Iterator[tuple[list[SeatId], int]]:
    """Yields each seat claimed from the player, with its guests, and the version of the claim."""
    if not seating.displaced:
        return
    grants = table.events.filter(kind=codec.kind_of(ClaimGranted)).order_by("version")
    versions = grants.values_list("version", flat=True)
    # Each grant displaces one player. `zip` drops any grant made since `seating` was read.
    for (new_id, lost_seat), version in zip(seating.displaced.items(), versions, strict=False):
        if seating.owners[new_id] == player:
            yield [seat for seat in seating.owners if seating.holder(seat) == lost_seat], version


def _rename_in_events(
    table: Table, rename: Renaming, after: int, before: int | None = None
) -> None:
    """Works in batches without the table's lock, so that a long history does not block play."""
    before = before or table.version + 1
    for first in range(after + 1, before, batches.SIZE):
        changed, stop = [], min(first + batches.SIZE, before)
        for row in table.events.filter(version__gte=first, version__lt=stop):
            event = codec.event_of(table.game, row)
            if (renamed := renamed_in(event, rename)) != event:
                codec.put_event(row, renamed)
                changed.append(row)
        if changed:
            with batches.then_pausing(), transaction.atomic():
                sql.rewrite_events(changed)


def _rename_in_state(code: str, rename: Renaming) -> Update:
    with transaction.atomic():
        row = store.lock(code)
        return store.rewrite(row, renamed_in(codec.state_of(row), rename))


def renamed_in(value: Any, rename: Renaming) -> Any:
    """Applies `rename` to every Who nested in `value`. Names are stored nowhere else."""
    match value:
        case Who():
            return rename(value)
        case Value():
            return value.but(**renamed_in(structs.asdict(value), rename))
        case dict():
            return {renamed_in(key, rename): renamed_in(it, rename) for key, it in value.items()}
        case tuple() | list() | frozenset():
            return type(value)(renamed_in(inner, rename) for inner in value)
    return value
