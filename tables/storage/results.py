"""Finished games: each is announced once, in the transaction of the move that finishes it."""

import logging
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property

from django.db import OperationalError, transaction
from django.dispatch import Signal

from tables.models import Table
from tables.modes import MODES
from tables.rules.results import Result
from tables.storage import codec
from tables.storage.changes import Change

logger = logging.getLogger(__name__)

game_finished = Signal()
"""Sent with an `announcement`, after the move is saved and before it is committed."""


class Announcement:
    """The result is read only if a receiver asks, so most tables never pay for it."""

    def __init__(self, change: Change) -> None:
        # Copied, because a later command in the same commit may have advanced the row.
        self.table, self._state = copy(change.row), change.state
        self.table.version = change.version

    @cached_property
    def result(self) -> Result | None:
        """None if this move finished no game after all, as when an idle table closes."""
        latest = next(MODES[self.table.game].results(self.table, self._state), None)
        return latest if latest and latest.version == self.table.version else None


def announce(changes: Iterable[Change]) -> None:
    for change in changes:
        endings = MODES[change.row.game].endings
        if any(isinstance(entry.event, endings) for entry in change.entries):
            _send(Announcement(change))


def finished_at(table: Table) -> Iterator[Result]:
    """The results of the table's finished games, latest first."""
    if (mode := MODES.get(table.game)) and mode.endings:
        yield from mode.results(table, codec.state_of(table))


def _send(announcement: Announcement) -> None:
    try:
        with transaction.atomic():
            game_finished.send(Table, announcement=announcement)
    except OperationalError:
        raise
    except Exception:
        # An error in a receiver must not stop the game from ending.
        logger.exception("The end of a game at table %s was missed.", announcement.table.code)
