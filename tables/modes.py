"""A mode is a game's rules together with its screens. Each game's app registers its own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol

from django.utils.translation import gettext_noop

from tables.models import Table
from tables.rules.game import Game, S, View
from tables.rules.ledger import Funds, Transfer
from tables.rules.results import Result
from tables.rules.seating.state import Kind
from tables.rules.values import Command, Event, PlayerId, SeatId
from tables.screens import narration
from tables.screens.fragments import Fragment, Screen
from tables.screens.invitation import Address, Description


class Bank(Protocol):
    """Keeps the accounts that belong to players. It is called inside a move's transaction."""

    def lock(self, players: Collection[PlayerId]) -> Funds:
        """Locks their accounts until the commit, and returns the balances. Lock the table first."""

    def book(self, code: str, transfers: Sequence[Transfer]) -> None:
        """Apply what a move at this table transferred."""

    def carry_forward(self, table_ids: Collection[int]) -> None:
        """Marks these closed tables as `deleting`, and adds their transfers to opening balances."""

    def faults(self) -> Iterator[str]:
        """For the audit: describes each account whose balance does not match its transfers."""


class Mode(ABC, Generic[S]):
    """A subclass gives `game`, `title` and the abstract methods. All the rest have defaults."""

    game: Game[S]
    # These three are translated where they are shown.
    title: str
    # The label of a button that opens a table of it.
    start_label = gettext_noop("Start a table")
    # The heading of a list of its public tables.
    list_title = gettext_noop("Find a table")
    # The name of the URL that its players go to when they leave.
    home = "home"
    bank: Bank | None = None
    # The events with which a game may finish, if it has `results`.
    endings: tuple[type[Event], ...] = ()

    # Static files that only this game's pages load. A big screen's must work in Chromium 68.
    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    big_screen_styles: tuple[str, ...] = ()
    big_screen_scripts: tuple[str, ...] = ()

    # Whether a visitor must type a name, and is not offered a generated one.
    asks_name = False
    # Whether a new table starts with the rules that its founder last chose.
    carries_rules = False
    # Whether a phone is sent no rolls except its own player's.
    own_rolls_only = False
    # Whether its screens can be too slow to draw on the event loop.
    draws_on_thread = False
    # Whether it has deadlines by the wall clock, and so needs a Tick when table time is set back.
    keeps_wall_time = False

    @property
    def resumes(self) -> bool:
        """Whether a player who asks for this game goes back to the table that they have open."""
        return self.game.kind is Kind.SOLO

    @abstractmethod
    def screen(self, view: View[S], address: Address) -> Screen:
        """What a seated player sees."""

    @abstractmethod
    def describe(self, state: S, /) -> Description:
        """What a visitor, or a list of tables, is told."""

    @abstractmethod
    def lesson(self, state: S, /) -> Fragment:
        """The rules in short, from `screens.lessons`."""

    def big_screen(self, view: View[S]) -> Screen | None:
        """What a television shows. With None, it shows who is at the table."""
        return None

    def spectate(self, view: View[S], address: Address) -> Screen | None:
        """What a phone without a seat shows. With None, it shows who is at the table."""
        return None

    def changed_regions(self, before: View[S], view: View[S]) -> Screen | None:
        """A fast path for `screen`: the few regions that may differ, or None to draw them all."""
        return None

    def affected_seats(self, before: S, after: S) -> Collection[SeatId] | None:
        """The seats whose pages a command may have changed, or None if it may be any.

        Other players' pages are not redrawn. A big screen always is.
        """
        return None

    def narrate(self, event: Event, me: SeatId | None) -> Fragment | None:
        """The event's line in the log."""
        return narration.narrate(event, me)

    def cue(self, event: Event, me: SeatId | None) -> Fragment | None:
        """What is shown over the felt for a moment when the event happens."""
        return narration.cue(event, me)

    def reader(self, events: Iterable[Event], me: SeatId | None) -> SeatId | None:
        """None if these events read to this seat as to a visitor, so that they are told once."""
        return me

    def is_secret(self, state: S, event: Event, me: SeatId | None, /) -> bool:
        """Whether the event is kept out of this reader's log and cues for now."""
        return False

    def withholds_help(self, player: PlayerId) -> bool:
        """Only a mode that `draws_on_thread` may read the database to answer."""
        return False

    def rules_chosen(self, state: S, player: PlayerId, /) -> Command | None:
        """The command that sets the rules which this player chose at a table, if they chose any."""
        return None

    def names_to_reuse(self, previous: S) -> list[str]:
        """The names to seat at a new table, taken from the table whose rules it starts with."""
        return []

    def seat_guests(self, names: list[str]) -> list[Command]:
        """The host's first commands at a new table, given all the reused names but the first."""
        return []

    def results(self, table: Table, state: S, /) -> Iterator[Result]:
        """The table's finished games, latest first."""
        return iter(())


MODES: dict[str, Mode[Any]] = {}


def register(*modes: Mode[Any]) -> None:
    MODES.update({mode.game.name: mode for mode in modes})


def keeping_wall_time() -> list[str]:
    """The names of the games that have deadlines by the wall clock."""
    return [name for name, mode in MODES.items() if mode.keeps_wall_time]
