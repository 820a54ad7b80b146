"""Whether a player may play, and under what name. Two settings name the code that decides."""

from django.conf import settings
from django.utils.module_loading import import_string

from tables.rules.parsing import read_name
from tables.rules.seating.commands import AddPlayer, NamePlayer
from tables.rules.values import Command, PlayerId, Refused, Value


class Venue(Value, frozen=True):
    """Where a table was started from. Those who belong there sit down at it without asking."""

    name: str
    path: str


def venue_of(code: str, player: PlayerId) -> Venue | None:
    """The table's venue, if it has one and the player belongs to it."""
    venue: Venue | None = import_string(settings.VENUE_FINDER)(code, player)
    return venue


def admit(player: PlayerId, name: str) -> None:
    """Raises Refused if the player may not play, or not under this name."""
    import_string(settings.ADMISSION_CHECK)(player, name)


def admits(player: PlayerId, name: str) -> bool:
    try:
        admit(player, name)
    except Refused:
        return False
    return True


def admit_as_is(player: PlayerId) -> None:
    """Checks only the player, for an action that sets no name. Raises Refused."""
    admit(player, "")


def admits_as_is(player: PlayerId) -> bool:
    return admits(player, "")


def admit_guest(player: PlayerId | None, command: Command) -> None:
    """Checks a guest's name, which arrives in a command instead of a form. Raises Refused."""
    if player and isinstance(command, AddPlayer | NamePlayer) and command.name is not None:
        admit(player, read_name(command.name))
