"""A player's name and colour: made up for a stranger, and stored once they do something."""

from contextlib import suppress
from random import Random

from asgiref.sync import async_to_sync

from tables.live import path
from tables.models import Player, Table
from tables.rules.seating.commands import Rename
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


def find(player: PlayerId) -> Player:
    """The stored player, or an unsaved one who is the same on every visit."""
    if stored := Player.objects.filter(id=player).first():
        return stored
    random = Random(player)
    name = f"{random.choice(MOODS)} {random.choice(ANIMALS)}"
    return Player(id=player, name=name, colour=random.choice(COLOURS))


def sign(player_id: PlayerId, typed_name: str) -> Player:
    """Store the player under that name, at every table where they sit. Raises Refused."""
    name, known = read_name(typed_name), find(player_id)
    player, _ = Player.objects.update_or_create(
        id=player_id, defaults={"name": name, "colour": known.colour}
    )
    if name != known.name:
        for code in seats_of(player_id):
            with suppress(Refused):
                async_to_sync(path.play)(code, Rename(name), player_id)
    return player


def seats_of(player: PlayerId) -> list[str]:
    """The codes of the tables where the player sits or is asking to, newest first."""
    tables = Table.objects.filter(seats__player=player, seats__present=True)
    return list(tables.order_by("-id").values_list("code", flat=True))
