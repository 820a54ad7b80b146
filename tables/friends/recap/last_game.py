"""Finds the game that a player has just left, so that the home page can link to its standings."""

from collections.abc import Container

from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
from tables.models import Event, sql
from tables.rules.values import PlayerId


def game_just_left(player: PlayerId, present_at: Container[str]) -> str | None:
    """The code of the friends' table where the player last played a hand, if they have left it."""
    code, game = next(iter(_last_played_at(player)), (None, None))
    if game not in (FriendsGame.name, OnePhoneGame.name, OpenTableGame.name):
        return None
    return None if code in present_at else code


@sql.prepared
def _last_played_at(player: PlayerId) -> sql.Query:
    hands = Event.objects.filter(player=player).order_by("-id")
    return hands.values_list("table__code", "table__game")[:1]
