"""What a player would be sorry to lose with their phone. Other apps register kinds at start-up."""

from collections.abc import Callable

from tables.rules.values import PlayerId

KINDS: list[Callable[[PlayerId], list[str]]] = []
"""Each gives a phrase for every one that the player has, such as "Your place in Dice Club"."""


def of(player: PlayerId) -> list[str]:
    return [phrase for kind in KINDS for phrase in kind(player)]
