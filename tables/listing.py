"""Lists of tables: the public ones, and those that a player can go back to."""

import logging
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from cachetools.func import ttl_cache
from django.db.models import F
from django.utils.safestring import SafeString

from tables.models import Connection, Table, sql
from tables.modes import MODES, Mode
from tables.players import profiles
from tables.rules.values import PlayerId, Seconds
from tables.screens.invitation import listing
from tables.storage import codec

MOST_LISTED = 40
# Counting reads every open socket's row, so all home pages share the count for this long.
COUNT_LASTS: Seconds = 2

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


@ttl_cache(maxsize=1, ttl=COUNT_LASTS)
def people_playing() -> int:
    """How many players have a page open at a table where they have a seat."""
    seated = Connection.objects.filter(
        expires_at__gte=time.time(), table__seats__player=F("player"), table__seats__present=True
    )
    return seated.values("player").distinct().count()


class Resumable(NamedTuple):
    code: str
    mode: Mode[Any]
    is_asking: bool


def resumable_tables(player: PlayerId) -> list[Resumable]:
    """The tables where the player sits or asks to, newest first."""
    return [
        Resumable(code, MODES[game], _is_asking(code, player))
        for code, game in profiles.tables_of(player)
        if game in MODES
    ]


def _is_asking(code: str, player: PlayerId) -> bool:
    try:
        seating = codec.state_of(sql.table(code)).seating
    except (Table.DoesNotExist, KeyError, ValueError):
        return False  # An unreadable table must not break the home page.
    return seating.request(seating.owned_by(player)) is not None
