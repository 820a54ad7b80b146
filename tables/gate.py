"""Who may not come in, or not under that name. An app above registers its checks at start-up."""

from collections.abc import Callable

from tables.rules.friends.commands import AddPlayer, NamePlayer
from tables.rules.typed import read_name
from tables.rules.values import Command, PlayerId, Refused

Check = Callable[[PlayerId, str], None]
"""Given a player and the name that they ask for. Raises Refused."""

CHECKS: list[Check] = []


def admit(player: PlayerId, name: str) -> None:
    for check in CHECKS:
        check(player, name)


def admits(player: PlayerId, name: str) -> bool:
    try:
        admit(player, name)
    except Refused:
        return False
    return True


def admit_guest(player: PlayerId | None, command: Command) -> None:
    """The players on one phone are named by its commands, where everyone else uses a form."""
    if player and isinstance(command, AddPlayer | NamePlayer) and command.name is not None:
        admit(player, read_name(command.name))
