"""The games that a table can hold, each with its screens."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from tables.rules.game import Game, S, View
from tables.rules.ledger import Funds, Transfer
from tables.rules.values import Command, Event, PlayerId, SeatId
from tables.screens import narration
from tables.screens.fragments import Fragment, Screen
from tables.screens.invitation import Address, Description


class Bank(Protocol):
    """Keeps the accounts that belong to players. It is called inside a move's transaction."""

    def lock(self, players: Collection[PlayerId]) -> Funds:
        """What they hold. The table is locked already, and these stay locked until the commit."""

    def book(self, code: str, transfers: Sequence[Transfer]) -> None:
        """Apply what a move at this table transferred."""

    def carry_forward(self, table_ids: Collection[int]) -> None:
        """Marks these closed tables as `deleting`, and at once stops needing their transfers."""

    def faults(self) -> Iterator[str]:
        """For the audit: each of its accounts that its transfers do not prove, in words."""


@dataclass(frozen=True)
class Mode(Generic[S]):
    game: Game[S]
    # What it is called where a player is offered the way back to it.
    title: str
    # What a seated player sees, and what a stranger is told of the table.
    screen: Callable[[View[S], Address], Screen]
    describe: Callable[[S], Description]
    # What a big screen shows of it.
    watch: Callable[[View[S]], Screen | None] = lambda view: None
    # A short cut for `screen`, given the view before too: the few regions that may differ, or None
    # to draw them all.
    touch_up: Callable[[View[S], View[S]], Screen | None] = lambda before, view: None
    # Which events get a moment over the felt.
    cue: Callable[[Event, SeatId | None], Fragment | None] = narration.cue
    # For a mode whose screens can be slow to draw.
    draws_on_thread: bool = False
    # Whether a player may not see this game's help just now. It may read the database, so it is
    # only for a mode that draws on a thread.
    withheld: Callable[[PlayerId], bool] | None = None
    # Whether a player who asks for this game goes back to the table of it that they have open.
    resumes: bool = False
    # The names to seat at a new table, given the last one that the player had.
    company: Callable[[S], list[str]] | None = None
    bank: Bank | None = None
    # The name of the address that its players leave for.
    home: str = "home"
    # Static files that only this game's pages load.
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    # The words on a button that opens a table of it.
    opener: str = "Start a table"
    # The command that gives a new table the rules of the last one that its host had.
    same_rules: Callable[[S], Command] | None = None
    # What a phone without a seat shows of it. With None, it shows who is there.
    spectate: Callable[[View[S], Address], Screen | None] = lambda view, address: None
    # Whether a player who asks for this game is seated at a table of it that has room.
    matches: bool = False
    # Which events get a line in the log.
    narrate: Callable[[Event, SeatId | None], Fragment | None] = narration.narrate
    # Whether an event is kept from this reader's log and cues for now.
    is_secret: Callable[[S, Event, SeatId | None], bool] = lambda state, event, me: False
    # Given the states before and after a command, the only seats whose pages it can change, or None
    # if it may change any. Other phones are not even drawn. A big screen always is.
    concerns: Callable[[S, S], Collection[SeatId] | None] | None = None
    # Whether it has deadlines by the wall clock, and so needs a Tick when table time is set back.
    keeps_wall_time: bool = False
    # Static files that only its big screen loads. They must work in Chromium 68.
    big_screen_scripts: tuple[str, ...] = ()
    # Whether a phone is sent no rolls but its player's own.
    own_rolls_only: bool = False
    # Whether its door asks for a name, and offers no generated one.
    asks_name: bool = False
    big_screen_styles: tuple[str, ...] = ()


MODES: dict[str, Mode[Any]] = {}


def register(mode: Mode[S]) -> None:
    MODES[mode.game.name] = mode
