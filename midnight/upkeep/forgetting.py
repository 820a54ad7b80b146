"""Forgetting a player. Other people's games keep their moves and chips, under no name."""

import logging
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction
from msgspec import structs

from clubs import membership
from coach.models import Answer, Daily, Miss
from midnight.upkeep import pruning
from moderation.models import Report
from tables.live import dispatch, sign_outs
from tables.live.database import OUTAGE
from tables.models import Event, Player, Seat, Table
from tables.players import devices
from tables.rules.codes import spaced
from tables.rules.seating.commands import Leave
from tables.rules.seating.events import ClaimGranted
from tables.rules.seating.state import Seating, Who
from tables.rules.values import PlayerId, Refused, SeatId, Value
from tables.storage import batches, clock, codec, rows, store
from tables.storage.store import Update

NO_NAME = "Someone"
SAT_DOWN_AGAIN = "You have just sat down at a table. Leave it, and try again."

logger = logging.getLogger(__name__)


def forget(player: PlayerId) -> None:
    """Raises Refused. The player goes last, so one that is cut short can be done again."""
    for code in set(Seat.objects.filter(player=player).values_list("table__code", flat=True)):
        try:
            _forget_at(code, player)
        except Table.DoesNotExist:
            continue
        except (Refused, *OUTAGE):
            raise
        except Exception as error:
            logger.exception("Table %s cannot forget a player.", code)
            raise Refused(f"Table {spaced(code)} is out of order. Try again later.") from error
    # After the tables, since leaving one may close it and so add a game to a season.
    membership.forget(player, NO_NAME)
    Report.objects.filter(reporter=player).update(reporter="", reporter_name=NO_NAME)
    batches.work_off(Event.objects.filter(player=player), lambda hands: hands.update(player=None))
    # A Daily takes its answers with it, so the audit never finds one without them.
    for puzzles in (Daily, Answer, Miss):
        batches.delete(puzzles.objects.filter(player=player))
    try:
        with transaction.atomic():
            Player.objects.filter(id=player).delete()
            theirs = devices.forget(player)
    except IntegrityError:
        raise Refused(SAT_DOWN_AGAIN) from None
    sign_outs.close_sockets(player, theirs)


def _forget_at(code: str, player: PlayerId) -> None:
    with batches.then_pausing(), suppress(Refused):
        async_to_sync(dispatch.play)(code, Leave(), player)
    row = Table.objects.get(code=code)
    seating = codec.state_of(row).seating
    if seating.solo and pruning.delete_table(code):
        return
    seats = [seat for seat, owner in seating.owners.items() if owner == player]
    _unname_the_events(row, seats, after=0)
    for lost, version in _lost_to_claims(row, seating, player):
        _unname_the_events(row, lost, after=0, before=version)
    with batches.then_pausing():
        async_to_sync(dispatch.commit)(_unname_the_seats, code, player, seats)
    # The others have played on meanwhile, and the end of a round names all who were in it.
    _unname_the_events(Table.objects.get(code=code), seats, after=row.version)
    # Last, because these rows are how a second try finds the table.
    with batches.then_pausing():
        row.seats.filter(player=player, present=False).delete()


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


def _unname_the_events(
    table: Table, seats: Collection[int], after: int, before: int | None = None
) -> None:
    """Without the table's lock, because a long game has many and the others are playing on."""
    before = before or table.version + 1
    for first in range(after + 1, before, batches.SIZE):
        changed, stop = [], min(first + batches.SIZE, before)
        for row in table.events.filter(version__gte=first, version__lt=stop):
            event = codec.event_of(table.game, row)
            if (unnamed := _unnamed(event, seats)) != event:
                codec.put_event(row, unnamed)
                changed.append(row)
        with batches.then_pausing():
            rows.rewrite_events(changed)


def _unname_the_seats(code: str, player: PlayerId, seats: Collection[int]) -> Update:
    now = clock.now()
    with transaction.atomic():
        row = store.lock(code)
        if row.seats.filter(player=player, present=True).exists():
            raise Refused(SAT_DOWN_AGAIN)
        return store.rewrite(row, _unnamed(codec.state_of(row), seats), now)


def _unnamed(value: Any, seats: Collection[int]) -> Any:
    """A name is only ever stored in a Who, wherever in a state or an event that may be."""
    match value:
        case Who(seat=seat) if seat in seats:
            # Numbered by the seat, so that two who are forgotten can be told apart.
            return value.but(name=NO_NAME, number=seat, avatar="")
        case Value():
            return value.but(**_unnamed(structs.asdict(value), seats))
        case dict():
            return {_unnamed(key, seats): _unnamed(inner, seats) for key, inner in value.items()}
        case tuple() | list() | frozenset():
            return type(value)(_unnamed(inner, seats) for inner in value)
    return value
