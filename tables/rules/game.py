"""The interface that a game implements, and the entry points that run and view any game."""

from types import MappingProxyType, UnionType
from typing import Generic, Protocol, Self, TypeVar

from tables.rules.commitments import AddEntropy, Restored, SeedCommitments
from tables.rules.context import Entry, MoveContext
from tables.rules.dice import Dice, DiceRoller
from tables.rules.ledger import Account, Funds
from tables.rules.seating.claims import NO_CLAIMS
from tables.rules.seating.commands import Claim, Join, UpdateProfile
from tables.rules.seating.membership import new_seating
from tables.rules.seating.state import Kind, Seat, Seating
from tables.rules.values import (
    Chips,
    Command,
    PlayerId,
    Refused,
    SeatId,
    Seconds,
    Value,
    memoized,
)
from tables.rules.waits import Wait

NO_FUNDS: Funds = MappingProxyType({})


class TableState(Value, frozen=True, dict=True):
    """A table's whole state. Each game adds its own fields, and none of them is a secret."""

    seating: Seating
    # The latest round begun. It is never reset, because seeds and move stamps depend on it.
    round_id: int = 0
    commitments: SeedCommitments = SeedCommitments()

    @property
    def in_play(self) -> bool:
        """Whether that round may still roll dice. Once it may not, its seed is shown."""
        raise NotImplementedError

    @property
    def has_dice(self) -> bool:
        """Whether the server rolls them, so that there is anything to check."""
        return True

    @property
    def takes_claims(self) -> bool:
        """Whether it offers That's me, and so has `AnswerClaim` and `CLAIM_EVENTS` in its unions.

        Not for a game whose seats stake their players' wallets.
        """
        return False

    def has_hand_to_play(self, seat: SeatId) -> bool:
        return False

    @property
    def waits(self) -> list[Wait]:
        """Whose turn it is, or whose Ready is missing. It takes no account of a pause."""
        return []

    @memoized
    def public(self) -> Self:
        """The state without seat owners, or bookkeeping that changes without affecting a screen."""
        return self.but(seating=self.seating.public, commitments=self.commitments.promises)

    def seen_by(self, seat: SeatId | None) -> Self:
        """The state without anything that is private to other seats."""
        return self


S = TypeVar("S", bound=TableState)


class Game(Protocol[S]):
    name: str
    kind: Kind

    @property
    def state(self) -> type[S]:
        """The class that its snapshots decode to."""

    @property
    def commands(self) -> UnionType:
        """What a browser may send over its socket."""

    @property
    def events(self) -> UnionType:
        """The events that the game may emit."""

    def start(self, seating: Seating, context: MoveContext) -> S:
        """A new table for its first player."""

    def decide(self, state: S, command: Command, context: MoveContext) -> S:
        """The state after a command. Raises Refused."""

    def due_at(self, state: S) -> Seconds | None:
        """When the table next needs a Tick."""

    def balances(self, state: S) -> dict[Account, Chips]:
        """The balances of the table's accounts, which the audit checks against the ledger."""


class Decision(Value, Generic[S], frozen=True):
    state: S
    entries: tuple[Entry, ...]


class View(Value, Generic[S], frozen=True, dict=True):
    """A table as one browser may know it. `me` may be a seat that it left or is asking for.

    When everybody shares one phone, `me` is None.
    """

    state: S
    me: SeatId | None
    holds_the_phone: bool = False
    help_withheld: bool = False

    @memoized
    def seated(self) -> bool:
        return self.holds_the_phone or self.me in self.state.seating.order

    @memoized
    def seat(self) -> Seat:
        """The viewer's seat if they have one, or else the host's."""
        seating = self.state.seating
        return seating.seat(self.me if self.me in seating.order else seating.host)

    @memoized
    def hosting(self) -> bool:
        return self.seated and self.state.seating.is_host(self.seat.id)

    @memoized
    def held(self) -> tuple[SeatId, ...]:
        """The seats that this browser plays."""
        return self.state.seating.held_by(self.seat.id) if self.seated else ()

    def plays_for(self, seat: SeatId) -> bool:
        return seat in self.held


def start(
    game: Game[S],
    founder: Join,
    sender: PlayerId,
    dice: Dice,
    now: Seconds,
    funds: Funds = NO_FUNDS,
) -> Decision[S]:
    context = MoveContext(sender, DiceRoller(dice), now, funds)
    return _decision(game.start(new_seating(game.kind, founder, context), context), context)


def decide(
    game: Game[S],
    state: S,
    command: Command,
    sender: PlayerId | None,
    dice: Dice,
    now: Seconds,
    funds: Funds = NO_FUNDS,
    behind: Seconds = 0,
) -> Decision[S]:
    """Play one command. `sender` is None when it comes from the server itself."""
    if state.seating.closed:
        raise Refused("This table has closed.")
    if isinstance(command, Claim) and not state.takes_claims:
        raise Refused(NO_CLAIMS)
    if isinstance(command, AddEntropy):
        commitments = state.commitments.with_entropy(command, state.seating.seat_of(sender).id)
        return Decision(state.but(commitments=commitments), ())
    context = MoveContext(sender, state.commitments.roller(dice), now, funds, behind=behind)
    after = game.decide(state, command, context)
    if state.in_play and not (after.in_play and after.round_id == state.round_id):
        after = after.but(seating=after.seating.after_a_round())
    if sender is not None and after != state and not isinstance(command, UpdateProfile):
        after = after.but(seating=after.seating.moved(now))
    return _decision(after, context)


def reseeded(state: S, old: Dice, new: Dice) -> Decision[S]:
    """Replaces the seeds after a restore, so that nobody can know a roll in advance."""
    commitments = state.commitments.reseeded(old, new)
    return Decision(state.but(commitments=commitments), (Entry(Restored(), ()),))


def view(state: S, viewer: PlayerId | None) -> View[S]:
    seating = state.seating
    me = seating.owned_by(viewer)
    seen = state.public.seen_by(me)
    if me in seating.order and seating.is_guest(me):
        return View(seen, None, holds_the_phone=True)
    return View(seen, me)


def _decision(state: S, context: MoveContext) -> Decision[S]:
    in_play = state.in_play and not state.seating.closed
    commitments = state.commitments.after_command(state.round_id, in_play, context)
    return Decision(state.but(commitments=commitments), tuple(context.entries))
