"""A player's name, colour and avatar: generated for a newcomer, and stored once they act."""

import hashlib
from collections.abc import Mapping
from random import Random

from tables.models import Player, Table
from tables.players import admission, limits
from tables.rules.seating.state import AVATARS, COLOURS
from tables.rules.values import PlayerId

MOODS = (
    *("Bold", "Brave", "Breezy", "Calm", "Clever", "Cosy", "Dapper", "Daring"),
    *("Golden", "Happy", "Jolly", "Lucky", "Merry", "Nimble", "Plucky", "Quiet"),
    *("Silver", "Sleepy", "Sly", "Starry", "Sunny", "Swift", "Velvet", "Witty"),
    *("Artful", "Bright", "Cheeky", "Cheery", "Deft", "Dreamy", "Dusky", "Eager"),
    *("Fancy", "Gentle", "Hearty", "Kind", "Lively", "Mighty", "Misty", "Moonlit"),
    *("Peppy", "Perky", "Proud", "Shy", "Snug", "Spry", "Wise", "Zesty"),
)
ANIMALS = tuple(avatar.capitalize() for avatar in AVATARS)


def find(player: PlayerId) -> Player:
    """The stored player, or an unsaved one who is the same on every visit."""
    generated = _generated(player)
    found = Player.objects.filter(id=player).first() or generated
    found.avatar = found.avatar or generated.avatar
    return found


def own_name(player: PlayerId) -> str:
    """The name that the player chose, or "" if they still have the generated one."""
    name = find(player).name
    return "" if name == _generated(player).name else name


def name_from(form: Mapping[str, str], player: PlayerId) -> str:
    """The name in a form. If the field still equals `shown`, the player's current name is used."""
    typed = form.get("name", "")
    return find(player).name if typed == form.get("shown") else typed


def page_key(player: PlayerId) -> str:
    """A hash by which a page can tell that its player has changed, without exposing the id."""
    return hashlib.sha256(player.encode()).hexdigest()[:8]


def save(player_id: PlayerId, name: str) -> Player:
    admission.admit(player_id, name)
    store(player_id, name=name)
    return find(player_id)


def store(player_id: PlayerId, **changed: str) -> None:
    """Creates or updates the player's row, with no admission check."""
    current = find(player_id)
    fields = {"name": current.name, "colour": current.colour, "avatar": current.avatar} | changed
    player = Player(id=player_id, **fields)
    # Avoids update_or_create, whose lock can deadlock with a move that records this player's hand.
    Player.objects.bulk_create(
        [player], update_conflicts=True, unique_fields=["id"], update_fields=[*changed, "seen_at"]
    )


def admit_and_count(player_id: PlayerId) -> None:
    """Checks admission and the new-player limit, for a write that sets no name. Raises Refused."""
    admission.admit_as_is(player_id)
    count_if_new(player_id)


def count_if_new(player_id: PlayerId) -> None:
    """Raises Refused."""
    if not Player.objects.filter(id=player_id).exists():
        limits.spend("new_players_an_hour", limits.network())


def seats_of(player: PlayerId) -> list[str]:
    """The codes of the tables where the player sits or is asking to, newest first."""
    return list(Table.objects.where_present(player).values_list("code", flat=True))


def seat_at(game: str, player: PlayerId) -> str | None:
    tables = Table.objects.where_present(player).filter(game=game)
    return tables.values_list("code", flat=True).first()


def _generated(player: PlayerId) -> Player:
    random = Random(player)
    mood, animal, colour = random.choice(MOODS), random.choice(ANIMALS), random.choice(COLOURS)
    return Player(id=player, name=f"{mood} {animal}", colour=colour, avatar=animal.lower())
