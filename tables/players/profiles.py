"""A player's name, colour and avatar: generated for a visitor, and stored once they act."""

import hashlib
from collections.abc import Mapping
from random import Random

from django.conf import settings

from tables.language import naming
from tables.language.current import speaking
from tables.models import Event, Player, Table, sql
from tables.players import admission, limits
from tables.rules.seating.state import AVATARS, COLOURS, FIRST_HANDS
from tables.rules.values import PlayerId, Value

# How many moods English has. Changing it would change every generated name.
MOODS = 48


class Profile(Value, frozen=True):
    id: PlayerId
    name: str
    colour: str
    avatar: str
    # Whether they have a Player row. Without one they have no seat, hand, club or Daily either.
    is_stored: bool = False

    @property
    def own_name(self) -> str:
        """The name that the player chose, or "" if they still have the generated one."""
        for language, _name in settings.LANGUAGES:
            with speaking(language):
                if self.name == generated(self.id).name:
                    return ""
        return self.name


def find(player: PlayerId) -> Profile:
    return next((with_defaults(player, *row) for row in _stored(player)), None) or generated(player)


@sql.prepared
def _stored(player: PlayerId) -> sql.Query:
    return Player.objects.filter(id=player).values_list("name", "colour", "avatar")


def with_defaults(player: PlayerId, name: str | None, colour: str, avatar: str) -> Profile:
    """Completes a Player row's columns. The name is None if there is no row."""
    if name is None:
        return generated(player)
    return Profile(player, name, colour, avatar or generated(player).avatar, is_stored=True)


def generated(player: PlayerId) -> Profile:
    """It is the same on every visit in the same language."""
    random = Random(player)
    mood, avatar, colour = random.randrange(MOODS), random.choice(AVATARS), random.choice(COLOURS)
    return Profile(player, naming.generated(mood, avatar), colour, avatar)


def name_from(form: Mapping[str, str], profile: Profile) -> str:
    """The name in a form. If the field still equals `shown`, the player's current name is used."""
    typed = form.get("name", "")
    return profile.name if typed == form.get("shown") else typed


def page_key(player: PlayerId) -> str:
    """A hash by which a page can tell that its player has changed, without exposing the id."""
    return hashlib.sha256(player.encode()).hexdigest()[:8]


def save(player_id: PlayerId, name: str) -> Profile:
    admission.admit(player_id, name)
    return store(player_id, name=name)


def store(player_id: PlayerId, **changed: str) -> Profile:
    """Creates or updates the player's row, with no admission check."""
    profile = find(player_id).but(**changed, is_stored=True)
    player = Player(player_id, profile.name, profile.colour, profile.avatar)
    # Avoids update_or_create, whose lock can deadlock with a move that records this player's hand.
    Player.objects.bulk_create(
        [player], update_conflicts=True, unique_fields=["id"], update_fields=[*changed, "seen_at"]
    )
    return profile


def admit_and_count(player_id: PlayerId) -> None:
    """Checks admission and the new-player limit, for a write that sets no name. Raises Refused."""
    admission.admit_as_is(player_id)
    count_if_new(player_id)


def count_if_new(player_id: PlayerId) -> None:
    """Raises Refused."""
    if not find(player_id).is_stored:
        limits.spend("new_players_an_hour", limits.network())


def newcomer_for(player: PlayerId) -> int:
    """For how many more hands the player counts as new to the game."""
    return FIRST_HANDS - len(list(_first_hands(player)))


def has_played(player: PlayerId) -> bool:
    return newcomer_for(player) < FIRST_HANDS


@sql.prepared
def _first_hands(player: PlayerId) -> sql.Query:
    return Event.objects.filter(player=player).values_list("id")[:FIRST_HANDS]


@sql.prepared
def tables_of(player: PlayerId) -> sql.Query:
    """The code and game of each table where the player sits or is asking to, newest first."""
    return Table.objects.where_present(player).values_list("code", "game")


def seats_of(player: PlayerId) -> list[str]:
    return [code for code, _ in tables_of(player)]


def seat_at(game: str, player: PlayerId) -> str | None:
    return next((code for code, its in tables_of(player) if its == game), None)
