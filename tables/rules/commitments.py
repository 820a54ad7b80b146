"""Commit and reveal: a seed's hash is shown before its round, and the seed itself after it.

It is the same for every game, and none of them has to know of it.
"""

from typing import Annotated

from msgspec import Meta

from tables.rules.context import MoveContext
from tables.rules.dice import Dice, DiceRoller, hash_of
from tables.rules.values import Command, Event, Faces, SeatId, Value

Entropy = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Draw(Value, frozen=True, array_like=True):
    seat: SeatId
    roll: int
    faces: Faces


class Deal(Value, frozen=True):
    round: int
    hash: str
    entropy: dict[SeatId, Entropy] = {}
    draws: tuple[Draw, ...] = ()

    @property
    def mixed(self) -> str:
        return ",".join(f"{seat}={added}" for seat, added in sorted(self.entropy.items()))


class AddEntropy(Command, tag="Stir", frozen=True):
    """A browser's own random bytes, for a round whose hash it has seen."""

    round: int
    entropy: Entropy


class Revealed(Event, tag="Revealed", frozen=True):
    deal: Deal
    seed: str


class SeedCommitments(Value, frozen=True):
    """The next round is promised while this one is played, since a race has no pause between."""

    coming: Deal = Deal(0, "")
    in_play: Deal | None = None

    @property
    def open(self) -> tuple[Deal, ...]:
        return (self.in_play, self.coming) if self.in_play else (self.coming,)

    @property
    def promises(self) -> "SeedCommitments":
        """Only the rounds and their hashes."""
        return SeedCommitments(*(Deal(deal.round, deal.hash) for deal in reversed(self.open)))

    def roller(self, dice: Dice) -> DiceRoller:
        return DiceRoller(dice, {deal.round: deal.mixed for deal in self.open})

    def with_entropy(self, stir: AddEntropy, seat: SeatId) -> "SeedCommitments":
        """Nobody tapped anything, so bytes that come late or twice are dropped without a word."""
        if stir.round != self.coming.round or seat in self.coming.entropy:
            return self
        return self.but(coming=self.coming.but(entropy=self.coming.entropy | {seat: stir.entropy}))

    def moved_on(self, begun: int, in_play: bool, occasion: MoveContext) -> "SeedCommitments":
        """After a command, at a table whose latest round is `begun`."""
        roller, current = occasion.dice, None
        for deal in self.open:
            if not 0 < deal.round <= begun:
                continue
            landed = [(throw, faces) for throw, faces in roller.landed if throw.round == deal.round]
            draws = (Draw(throw.seat, throw.roll, faces) for throw, faces in landed)
            deal = deal.but(draws=(*deal.draws, *draws))
            if in_play and deal.round == begun:
                current = deal
            else:
                occasion.tell(Revealed(deal, roller.dice.seed(deal.round).hex()))
        if self.coming.round > begun:
            return SeedCommitments(self.coming, current)
        return SeedCommitments(Deal(begun + 1, hash_of(roller.dice.seed(begun + 1))), current)
