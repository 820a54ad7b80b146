"""The games that a table can hold, each with its screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from tables.rules.game import Game, S, View
from tables.screens.fragments import Screen
from tables.screens.invitation import Address, Description


@dataclass(frozen=True)
class Mode(Generic[S]):
    game: Game[S]
    # What a seated player sees, and what a stranger is told of the table.
    screen: Callable[[View[S], Address], Screen]
    describe: Callable[[S], Description]


MODES: dict[str, Mode[Any]] = {}


def register(mode: Mode[S]) -> None:
    MODES[mode.game.name] = mode
