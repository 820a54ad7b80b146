"""The games that a table can hold, each with its screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from tables.rules.game import Game, S, View
from tables.rules.values import Event, SeatId
from tables.screens import narration
from tables.screens.fragments import Fragment, Screen
from tables.screens.invitation import Address, Description


@dataclass(frozen=True)
class Mode(Generic[S]):
    game: Game[S]
    # What a seated player sees, and what a stranger is told of the table.
    screen: Callable[[View[S], Address], Screen]
    describe: Callable[[S], Description]
    # Which events get a moment over the felt.
    cue: Callable[[Event, SeatId | None], Fragment | None] = narration.cue
    # Whether a screen can take long enough to draw that other tables should not wait for it.
    thinks: bool = False
    # Whether a player who asks for this game goes back to the table of it that they have open.
    resumes: bool = False
    # Static files that only this game's pages load.
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()


MODES: dict[str, Mode[Any]] = {}


def register(mode: Mode[S]) -> None:
    MODES[mode.game.name] = mode
