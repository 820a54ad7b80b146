"""What a game gives the site, and the one way in and the one way out of any game."""

from types import MappingProxyType, UnionType
from typing import Generic, Protocol, Self, TypeVar

from tables.rules.deals import Deals, Stir
from tables.rules.dice import Cup, Dice
from tables.rules.ledger import Account, Funds
from tables.rules.occasion import Entry, Occasion
from tables.rules.seating.commands import Join, Restyle
from tables.rules.seating.door import open_table
from tables.rules.seating.state import Seat, Seating
from tables.rules.values import (
    Chips,
    Command,
    PlayerId,
    Refused,
    SeatId,
    Seconds,
    Value,
    remembered,
)

NO_FUNDS: Funds = MappingProxyType({})


class TableState(Value, frozen=True, dict=True):
    """All that a table is. Each game adds its own fields, and none of them is a secret."""

    seating: Seating
    # The latest round begun. It names the dice and stamps the moves, so it never starts again.
    round_id: int = 0
    deals: Deals = Deals()

    @property
    def in_play(self) -> bool:
        """Whether that round may still roll dice. Once it may not, its seed is shown."""
        raise NotImplementedError

    def has_hand_to_play(self, seat: SeatId) -> bool:
        return False

    @remembered
    def public(self) -> Self:
        """Without who owns each seat, or the bookkeeping that changes when no screen does."""
        return self.but(seating=self.seating.but(owners={}, moved_at=0), deals=self.deals.promises)

    def seen_by(self, seat: SeatId | None) -> Self:
        """Without whatever is only another seat's business."""
        return self


S = TypeVar("S", bound=TableState)


class Game(Protocol[S]):
    name: str
    state: type[S]

    @property
    def commands(self) -> UnionType:
        """What a browser may send over its socket."""

    @property
    def events(self) -> UnionType:
        """What the game may tell."""

    def start(self, seating: Seating, occasion: Occasion) -> S:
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


class View(Value, Generic[S], frozen=True, dict=True):
    """A table as one browser may know it. `me` may be a seat that it left or is asking for.

    The one phone that everybody shares is nobody in particular, so its `me` is None.
    """

    state: S
    me: SeatId | None
    holds_the_phone: bool = False
    withheld: bool = False

    @property
    def seated(self) -> bool:
        return self.holds_the_phone or self.me in self.state.seating.order

    @remembered
    def seat(self) -> Seat:
        """The viewer's own if they have one, or else the host's."""
        seating = self.state.seating
        return seating.seat(self.me if self.me in seating.order else seating.host)

    @remembered
    def hosting(self) -> bool:
        return self.seated and self.seat.id == self.state.seating.host

    def plays_for(self, seat: SeatId) -> bool:
        return seat == self.me or (self.holds_the_phone and not self.state.seating.who(seat).bot)


def start(
    game: Game[S],
    founder: Join,
    sender: PlayerId,
    dice: Dice,
    now: Seconds,
    funds: Funds = NO_FUNDS,
) -> Decision[S]:
    occasion = Occasion(sender, Cup(dice), now, funds)
    return _concluded(game.start(open_table(founder, occasion), occasion), occasion)


def decide(
    game: Game[S],
    state: S,
    command: Command,
    sender: PlayerId | None,
    dice: Dice,
    now: Seconds,
    funds: Funds = NO_FUNDS,
) -> Decision[S]:
    """Play one command. `sender` is None when it comes from the server itself."""
    if state.seating.closed:
        raise Refused("This table has closed.")
    if isinstance(command, Stir):
        deals = state.deals.stirred(command, state.seating.seat_of(sender).id)
        return Decision(state.but(deals=deals), ())
    occasion = Occasion(sender, state.deals.cup(dice), now, funds)
    after = game.decide(state, command, occasion)
    if sender is not None and after != state and not isinstance(command, Restyle):
        after = after.but(seating=after.seating.but(moved_at=now))
    return _concluded(after, occasion)


def view(state: S, viewer: PlayerId | None) -> View[S]:
    seating = state.seating
    me = seating.owned_by(viewer)
    seen = state.public.seen_by(me)
    if seating.one_phone and me in seating.order:
        return View(seen, None, holds_the_phone=True)
    return View(seen, me)


def _concluded(state: S, occasion: Occasion) -> Decision[S]:
    in_play = state.in_play and not state.seating.closed
    deals = state.deals.moved_on(state.round_id, in_play, occasion)
    return Decision(state.but(deals=deals), tuple(occasion.entries))
