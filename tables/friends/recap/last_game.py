"""Finds the game that a player has just left, so that the home page can link to its standings."""

from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
from tables.models import Event, Table
from tables.rules.values import PlayerId


def game_just_left(player: PlayerId) -> str | None:
    """The code of the friends' table where the player last played a hand, if they have left it."""
    hands = Event.objects.filter(player=player).order_by("-id")
    code, game = hands.values_list("table__code", "table__game").first() or (None, None)
    if game not in (FriendsGame.name, OnePhoneGame.name, OpenTableGame.name):
        return None
    return None if Table.objects.where_present(player).filter(code=code).exists() else code
