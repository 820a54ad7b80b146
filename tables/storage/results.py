"""Finished games: each is announced once, in the transaction of the move that finishes it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import OperationalError, transaction

from tables.models import Table
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Event, PlayerId, Value
from tables.storage import codec
from tables.storage.rows import Change

logger = logging.getLogger(__name__)


class Placing(Value, frozen=True):
    who: Who
    # None for a bot, and for someone who played on another's phone.
    player: PlayerId | None
    total: int
    won: bool
    largest_pot: Chips = 0
    perfect_hands: int = 0
    # Those from whom the seat was claimed, latest first.
    former_players: tuple[PlayerId, ...] = ()


class Result(Value, frozen=True):
    """How a game ended, in terms that need no knowledge of which game it was."""

    # It names the game among its table's for good.
    number: int
    # Of the table, as the game ended.
    version: int
    ended_at: datetime
    terms: str
    rounds: int
    # Whether the totals are nets, which add up to 0. Otherwise they are points.
    for_chips: bool
    placings: tuple[Placing, ...]


@dataclass(frozen=True)
class Reader:
    # The events with which a game may finish.
    endings: tuple[type[Event], ...]
    # Given a table and its state, its finished games, latest first.
    read: Callable[[Table, Any], Iterator[Result]]


class Announcement:
    """The result is read only if a listener asks, so most tables never pay for it."""

    def __init__(self, change: Change) -> None:
        # In a shared commit the row may have been played on since this change.
        self.table, self._state = copy(change.row), change.state
        self.table.version = change.version

    @cached_property
    def result(self) -> Result | None:
        """None if this move finished no game after all, as when an idle table closes."""
        latest = next(READERS[self.table.game].read(self.table, self._state), None)
        return latest if latest and latest.version == self.table.version else None


READERS: dict[str, Reader] = {}
"""By the name of the game."""

LISTENERS: list[Callable[[Announcement], None]] = []


def announce(changes: Iterable[Change]) -> None:
    """Call it once they are saved, and before the commit."""
    for change in changes:
        reader = READERS.get(change.row.game)
        if reader and any(isinstance(entry.event, reader.endings) for entry in change.entries):
            _tell(Announcement(change))


def finished_at(table: Table) -> Iterator[Result]:
    """Latest first."""
    if reader := READERS.get(table.game):
        yield from reader.read(table, codec.state_of(table))


def _tell(announcement: Announcement) -> None:
    for listener in LISTENERS:
        try:
            with transaction.atomic():
                listener(announcement)
        except OperationalError:
            raise
        except Exception:
            # A fault in a listener must not leave a game that can never be ended.
            logger.exception("The end of a game at table %s was missed.", announcement.table.code)
