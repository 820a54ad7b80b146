"""Checks on a player and their name before they play. Other apps register them at start-up."""

from collections.abc import Callable

from tables.rules.parsing import read_name
from tables.rules.seating.commands import AddPlayer, NamePlayer
from tables.rules.values import Command, PlayerId, Refused, Value

Check = Callable[[PlayerId, str], None]
"""Given a player and the name that they ask for. Raises Refused."""

CHECKS: list[Check] = []


class Venue(Value, frozen=True):
    """Where a table was started from. Those who belong there sit down at it without asking."""

    name: str
    path: str


VENUES: list[Callable[[str, PlayerId], Venue | None]] = []
"""Given a table's code and a player, its venue if they belong to it."""


def venue_of(code: str, player: PlayerId) -> Venue | None:
    return next(filter(None, (find(code, player) for find in VENUES)), None)


def admit(player: PlayerId, name: str) -> None:
    for check in CHECKS:
        check(player, name)


def admits(player: PlayerId, name: str) -> bool:
    try:
        admit(player, name)
    except Refused:
        return False
    return True


def admit_as_is(player: PlayerId) -> None:
    """For a player who asks for no name, so only who they are can count against them."""
    admit(player, "")


def admits_as_is(player: PlayerId) -> bool:
    return admits(player, "")


def admit_guest(player: PlayerId | None, command: Command) -> None:
    """The players on one phone are named by its commands, where everyone else uses a form."""
    if player and isinstance(command, AddPlayer | NamePlayer) and command.name is not None:
        admit(player, read_name(command.name))
