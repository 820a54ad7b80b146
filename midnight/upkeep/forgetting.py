"""Forgetting a player. Other people's games keep their moves and chips, under no name."""

import logging
from collections.abc import Collection
from contextlib import suppress
from functools import reduce
from operator import or_

import msgspec
from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction
from django.db.models import Q

from midnight.upkeep import pruning
from moderation.models import Report
from tables.live import clock, path, snapshots, store
from tables.live.database import OUTAGE
from tables.live.store import Update
from tables.models import Event, Player, Seat, Table
from tables.rules.codes import spaced
from tables.rules.seating.commands import Leave
from tables.rules.seating.state import Who
from tables.rules.values import PlayerId, Refused

NO_NAME = "Someone"
SAT_DOWN_AGAIN = "You have just sat down at a table. Leave it, and try again."
BATCH = 500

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
    Report.objects.filter(reporter=player).update(reporter="", reporter_name=NO_NAME)
    try:
        Player.objects.filter(id=player).delete()
    except IntegrityError:
        raise Refused(SAT_DOWN_AGAIN) from None


def _forget_at(code: str, player: PlayerId) -> None:
    with suppress(Refused):
        async_to_sync(path.play)(code, Leave(), player)
    row = Table.objects.get(code=code)
    seating = snapshots.state_of(row).seating
    if seating.solo and pruning.delete_table(code):
        return
    seats = [seat for seat, owner in seating.owners.items() if owner == player]
    # Outside the table's lock, because a long game has many and the others are playing on.
    events = row.events.filter(reduce(or_, (Q(data__contains=f'"seat":{seat},') for seat in seats)))
    unnamed = [
        Event(id=id_, data=_unnamed(data, seats)) for id_, data in events.values_list("id", "data")
    ]
    for start in range(0, len(unnamed), BATCH):
        Event.objects.bulk_update(unnamed[start : start + BATCH], ["data"])
    async_to_sync(path.commit)(_unname_the_seats, code, player, seats)


def _unname_the_seats(code: str, player: PlayerId, seats: Collection[int]) -> Update:
    now = clock.now()
    with transaction.atomic():
        row = store.lock(code)
        if row.seats.filter(player=player, present=True).exists():
            raise Refused(SAT_DOWN_AGAIN)
        row.seats.filter(player=player).delete()
        state = snapshots.load_state(row.game, _unnamed(row.snapshot, seats))
        return store.rewrite(row, state, now)


def _unnamed(stored: str, seats: Collection[int]) -> str:
    """A name is only ever stored in a Who, wherever in a state or an event that may be."""

    def walk(value: object) -> object:
        if isinstance(value, list):
            return list(map(walk, value))
        if not isinstance(value, dict):
            return value
        if value.keys() == set(Who.__struct_fields__) and value["seat"] in seats:
            # Numbered by the seat, so that two who are forgotten can be told apart.
            return value | {"name": NO_NAME, "number": value["seat"]}
        return {key: walk(inner) for key, inner in value.items()}

    return msgspec.json.encode(walk(msgspec.json.decode(stored))).decode()
