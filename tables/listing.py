"""Lists of tables: the public ones, and those that a player can go back to."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db.models import F
from django.utils.safestring import SafeString

from tables.models import Connection, Table
from tables.modes import MODES, Mode
from tables.rules.values import PlayerId
from tables.screens.invitation import listing
from tables.storage import codec

MOST_LISTED = 40

logger = logging.getLogger(__name__)


def public_tables(game: str, *more_games: str) -> Iterator[SafeString]:
    """Yields a list row for each public table that has a person online, newest first."""
    games = (game, *more_games)
    rows = Table.objects.filter(game__in=games, listed=True, attended=True).order_by("-id")
    for row in rows[:MOST_LISTED]:
        try:
            state = codec.state_of(row)
            # Rendered inside the `try`, so that a broken table is skipped and the page loads.
            yield listing(row.code, state.seating, MODES[row.game].describe(state)).html
        except Exception:
            logger.exception("Table %s cannot be listed.", row.code)


def people_playing() -> int:
    """How many players have a page open at a table where they have a seat."""
    seated = Connection.objects.filter(
        expires_at__gte=time.time(), table__seats__player=F("player"), table__seats__present=True
    )
    return seated.values("player").distinct().count()


def asking_at(player: PlayerId) -> set[str]:
    """The codes of the tables where the player has only asked for a seat."""
    asking = set()
    for row in Table.objects.where_present(player):
        # An unreadable table must not break the home page.
        with suppress(KeyError, ValueError):
            seating = codec.state_of(row).seating
            if seating.request(seating.owned_by(player)):
                asking.add(row.code)
    return asking


def resumable_tables(player: PlayerId) -> list[tuple[str, Mode[Any]]]:
    """The code and the mode of each table where the player sits or asks to, newest first."""
    rows = Table.objects.where_present(player).filter(game__in=MODES)
    return [(code, MODES[game]) for code, game in rows.values_list("code", "game")]
