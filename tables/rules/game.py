"""What a game gives the site, and the one way in and the one way out of any game."""

from types import UnionType
from typing import Generic, Protocol, TypeVar

from tables.rules.dice import Dice
from tables.rules.ledger import Account
from tables.rules.occasion import Entry, Occasion
from tables.rules.seating.commands import Rename
from tables.rules.seating.state import Seat, Seating
from tables.rules.values import Chips, Command, PlayerId, Refused, SeatId, Seconds, Value


class TableState(Value, frozen=True):
    """All that a table is. Each game adds its own fields, and none of them is a secret."""

    seating: Seating


S = TypeVar("S", bound=TableState)


class Game(Protocol[S]):
    name: str
    state: type[S]
    # What a browser may send over its socket, and what the game may tell.
    commands: UnionType
    events: UnionType

    def start(self, seating: Seating) -> S:
        """A new table for its first player."""

    def decide(self, state: S, command: Command, occasion: Occasion) -> S:
        """The state after a command. Raises Refused."""

    def due_at(self, state: S) -> Seconds | None:
        """When the table next needs a Tick."""

    def balances(self, state: S) -> dict[Account, Chips]:
        """What each of the table's accounts holds, for the audit to set against the ledger."""


class Decision(Value, Generic[S], frozen=True):
    state: S
    entries: tuple[Entry, ...]


class View(Value, Generic[S], frozen=True):
    """A table as one browser may know it. `me` may be a seat that it left or is asking for."""

    state: S
    me: SeatId | None

    @property
    def seated(self) -> bool:
        return self.me in self.state.seating.order

    @property
    def seat(self) -> Seat:
        """The viewer's own, if they are seated."""
        return next(seat for seat in self.state.seating.seats if seat.id == self.me)

    @property
    def hosting(self) -> bool:
        return self.seated and self.me == self.state.seating.host


def decide(
    game: Game[S], state: S, command: Command, sender: PlayerId | None, dice: Dice, now: Seconds
) -> Decision[S]:
    """Play one command. `sender` is None when it comes from the server itself."""
    if state.seating.closed:
        raise Refused("This table has closed.")
    occasion = Occasion(sender, dice, now)
    after = game.decide(state, command, occasion)
    if sender is not None and after != state and not isinstance(command, Rename):
        after = after.but(seating=after.seating.but(moved_at=now))
    return Decision(after, tuple(occasion.entries))


def view(state: S, viewer: PlayerId) -> View[S]:
    seating = state.seating
    return View(state.but(seating=seating.but(owners={})), seating.owned_by(viewer))
