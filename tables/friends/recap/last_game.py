"""The game whose standings home offers to a player who has left its table."""

from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
from tables.models import Event, Table
from tables.rules.values import PlayerId


def game_just_left(player: PlayerId) -> str | None:
    """The code of the table of friends where the player's last hand was, if they have gone."""
    hands = Event.objects.filter(player=player).order_by("-id")
    code, game = hands.values_list("table__code", "table__game").first() or (None, None)
    if game not in (FriendsGame.name, OnePhoneGame.name, OpenTableGame.name):
        return None
    return None if Table.objects.where_present(player).filter(code=code).exists() else code
