"""A player's name and colour: made up for a stranger, and stored once they do something."""

import logging
from contextlib import suppress
from random import Random

from asgiref.sync import async_to_sync

from tables import gate, limits
from tables.live import path
from tables.models import Player, Table
from tables.rules.seating.commands import Restyle
from tables.rules.seating.state import COLOURS
from tables.rules.typed import read_name
from tables.rules.values import PlayerId, Refused

MOODS = (
    *("Bold", "Brave", "Breezy", "Calm", "Clever", "Cosy", "Dapper", "Daring"),
    *("Golden", "Happy", "Jolly", "Lucky", "Merry", "Nimble", "Plucky", "Quiet"),
    *("Silver", "Sleepy", "Sly", "Starry", "Sunny", "Swift", "Velvet", "Witty"),
)
ANIMALS = (
    *("Badger", "Bat", "Bear", "Cat", "Crane", "Finch", "Fox", "Gecko"),
    *("Hare", "Heron", "Koala", "Lemur", "Lynx", "Mole", "Moose", "Moth"),
    *("Newt", "Otter", "Owl", "Panda", "Raven", "Seal", "Tiger", "Wolf"),
)

logger = logging.getLogger(__name__)


def find(player: PlayerId) -> Player:
    """The stored player, or an unsaved one who is the same on every visit."""
    if stored := Player.objects.filter(id=player).first():
        return stored
    random = Random(player)
    name = f"{random.choice(MOODS)} {random.choice(ANIMALS)}"
    return Player(id=player, name=name, colour=random.choice(COLOURS))


def sign(player_id: PlayerId, typed_name: str) -> Player:
    """Store the player under that name, at every table where they sit. Raises Refused."""
    name = read_name(typed_name)
    count_if_new(player_id)
    player = save(player_id, name)
    restyle_at_tables(player_id, Restyle(player.name))
    return player


def save(player_id: PlayerId, name: str) -> Player:
    gate.admit(player_id, name)
    return _store(Player(id=player_id, name=name, colour=find(player_id).colour), "name")


def count_if_new(player_id: PlayerId) -> None:
    """Raises Refused."""
    if not Player.objects.filter(id=player_id).exists():
        limits.spend("new_players_an_hour", limits.network())


def paint(player_id: PlayerId, colour: str) -> None:
    """Store the colour of the player's dice, and use it wherever it is free. Raises Refused."""
    if colour not in COLOURS:
        raise Refused("That is not one of the colours.")
    count_if_new(player_id)
    _store(Player(id=player_id, name=find(player_id).name, colour=colour), "colour")
    restyle_at_tables(player_id, Restyle(colour=colour))


def restyle_at_tables(player_id: PlayerId, look: Restyle) -> None:
    """A table that has the look already ignores it, and one that missed it catches up."""
    for code in seats_of(player_id):
        try:
            with suppress(Refused):
                async_to_sync(path.play)(code, look, player_id)
        except Exception:
            logger.exception("Table %s missed a new name or colour.", code)


def seats_of(player: PlayerId) -> list[str]:
    """The codes of the tables where the player sits or is asking to, newest first."""
    return list(Table.objects.where_present(player).values_list("code", flat=True))


def seat_at(game: str, player: PlayerId) -> str | None:
    tables = Table.objects.where_present(player).filter(game=game)
    return tables.values_list("code", flat=True).first()


def _store(player: Player, changed: str) -> Player:
    # Not by update_or_create, whose lock can deadlock with a move that records this player's hand.
    Player.objects.bulk_create(
        [player], update_conflicts=True, unique_fields=["id"], update_fields=[changed, "seen_at"]
    )
    return player
