"""Lists of tables: the public ones, and those that a player can go back to."""

import logging
from collections.abc import Iterator
from typing import Any

from django.utils.safestring import SafeString

from tables.live import snapshots
from tables.models import Event, Table
from tables.modes import MODES, Mode
from tables.rules.friends.game import FriendsGame, OnePhoneGame
from tables.rules.values import PlayerId
from tables.screens.invitation import listing

MOST_LISTED = 40

logger = logging.getLogger(__name__)


def public_tables(game: str) -> Iterator[SafeString]:
    """Those with somebody connected come first, and then the newest."""
    rows = Table.objects.filter(game=game, listed=True).order_by("-attended", "-id")
    for row in rows[:MOST_LISTED]:
        try:
            state = snapshots.state_of(row)
            # Drawn here, where a table that cannot be drawn is left out and the page survives.
            yield listing(row.code, state.seating, MODES[game].describe(state)).html
        except Exception:
            logger.exception("Table %s cannot be listed.", row.code)


def ways_back(player: PlayerId) -> list[tuple[str, Mode[Any]]]:
    """The code and the mode of each table where the player sits or asks to, newest first."""
    rows = Table.objects.where_present(player).filter(game__in=MODES)
    return [(code, MODES[game]) for code, game in rows.values_list("code", "game")]


def game_just_left(player: PlayerId) -> str | None:
    """The code of the table of friends where the player's last hand was, if they have gone."""
    hands = Event.objects.filter(player=player).order_by("-id")
    code, game = hands.values_list("table__code", "table__game").first() or (None, None)
    if game not in (FriendsGame.name, OnePhoneGame.name):
        return None
    return None if Table.objects.where_present(player).filter(code=code).exists() else code
