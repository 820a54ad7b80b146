"""Who may not come in, or not under that name. An app above registers its checks at start-up."""

from collections.abc import Callable

from tables.rules.values import PlayerId

Check = Callable[[PlayerId, str], None]
"""Given a player and the name that they ask for. Raises Refused."""

CHECKS: list[Check] = []


def admit(player: PlayerId, name: str) -> None:
    for check in CHECKS:
        check(player, name)
