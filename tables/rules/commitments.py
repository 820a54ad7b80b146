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


class RetiredSeed(Value, frozen=True):
    """A seed that a restore replaced in mid-round. It rolls no more dice, so it is not secret."""

    hash: str
    seed: str
    draws: tuple[Draw, ...]


class RoundCommitment(Value, frozen=True):
    round: int
    hash: str
    entropy: dict[SeatId, Entropy] = {}
    draws: tuple[Draw, ...] = ()
    # Identifies the table's last restore before this hash was made. Hashes before it are void.
    restore: str = ""
    retired: tuple[RetiredSeed, ...] = ()

    @property
    def mixed(self) -> str:
        return ",".join(f"{seat}={added}" for seat, added in sorted(self.entropy.items()))


class AddEntropy(Command, tag="AddEntropy", frozen=True):
    """A browser's own random bytes, for a round whose hash it has seen."""

    round: int
    entropy: Entropy


class Revealed(Event, tag="Revealed", frozen=True):
    deal: RoundCommitment
    seed: str


class Restored(Event, tag="Restored", frozen=True):
    """The table came back from a backup, and has new seeds from here on."""


class SeedCommitments(Value, frozen=True):
    """The next round's hash is shown during this round, since a race has no pause between them."""

    coming: RoundCommitment = RoundCommitment(0, "")
    in_play: RoundCommitment | None = None

    @property
    def open(self) -> tuple[RoundCommitment, ...]:
        return (self.in_play, self.coming) if self.in_play else (self.coming,)

    @property
    def promises(self) -> "SeedCommitments":
        """Only the rounds and their hashes."""
        deals = (
            RoundCommitment(deal.round, deal.hash, restore=deal.restore)
            for deal in reversed(self.open)
        )
        return SeedCommitments(*deals)

    def roller(self, dice: Dice) -> DiceRoller:
        return DiceRoller(dice, {deal.round: deal.mixed for deal in self.open})

    def with_entropy(self, command: AddEntropy, seat: SeatId) -> "SeedCommitments":
        """Silently ignores late or repeated entropy, since browsers send it automatically."""
        if command.round != self.coming.round or seat in self.coming.entropy:
            return self
        return self.but(
            coming=self.coming.but(entropy=self.coming.entropy | {seat: command.entropy})
        )

    def reseeded(self, old: Dice, new: Dice) -> "SeedCommitments":
        """Replaces the seeds, even the current round's, as players may have seen the old ones."""
        promised = hash_of(new.seed(self.coming.round))
        coming = RoundCommitment(self.coming.round, promised, restore=promised[:8])
        if (deal := self.in_play) is None:
            return SeedCommitments(coming)
        retired = (*deal.retired, RetiredSeed(deal.hash, old.seed(deal.round).hex(), deal.draws))
        return SeedCommitments(
            coming, deal.but(hash=hash_of(new.seed(deal.round)), draws=(), retired=retired)
        )

    def after_command(self, begun: int, in_play: bool, context: MoveContext) -> "SeedCommitments":
        """Records a command's rolls, reveals the seeds of finished rounds, and commits to the next
        round's seed. `begun` is the latest round that has started.
        """
        roller, current = context.dice, None
        for deal in self.open:
            if not 0 < deal.round <= begun:
                continue
            landed = [(throw, faces) for throw, faces in roller.landed if throw.round == deal.round]
            draws = (Draw(throw.seat, throw.roll, faces) for throw, faces in landed)
            deal = deal.but(draws=(*deal.draws, *draws))
            if in_play and deal.round == begun:
                current = deal
            else:
                context.emit(Revealed(deal, roller.dice.seed(deal.round).hex()))
        if self.coming.round > begun:
            return SeedCommitments(self.coming, current)
        promised = hash_of(roller.dice.seed(begun + 1))
        return SeedCommitments(
            RoundCommitment(begun + 1, promised, restore=self.coming.restore), current
        )
