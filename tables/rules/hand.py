"""One hand of six dice: what is kept, what it scores, and how far it can still reach."""

from enum import StrEnum
from functools import cached_property

from tables.rules.values import Faces, Refused, Value, memoized

DICE = 6
NO_QUALI = 0
PERFECT = 24
SCORES = range(4, PERFECT + 1)


class Variant(StrEnum):
    """The two faces that a hand needs."""

    ONE_FOUR = "1-4"
    TWO_FOUR = "2-4"
    ONE_TWO = "1-2"

    @cached_property
    def qualifiers(self) -> Faces:
        return tuple(int(face) for face in self.split("-"))

    @property
    def perfect_hand(self) -> str:
        """As in "2·4·24"."""
        return "{}·{}·{}".format(*self.qualifiers, PERFECT)


def missing(kept: Faces, variant: Variant) -> Faces:
    """The qualifiers that are not among these dice."""
    return tuple(face for face in variant.qualifiers if face not in kept)


def reach(kept: Faces, variant: Variant) -> int:
    """The best score that a hand with these dice kept can end on. With all six, its score."""
    needed = missing(kept, variant)
    free = DICE - len(kept) - len(needed)
    if free < 0:
        return NO_QUALI
    return sum(kept) + sum(needed) + 6 * free - sum(variant.qualifiers)


class Hand(Value, frozen=True, dict=True):
    variant: Variant = Variant.ONE_FOUR
    keeps: tuple[Faces, ...] = ()
    roll: Faces = ()
    # A covered die has no face yet: it is drawn at the call, so there is nothing to leak.
    covered: bool = False
    cooked: bool = False
    # The roll that each keep was made from, and which keeps the table made for the player.
    kept_from: tuple[Faces, ...] = ()
    unattended: tuple[int, ...] = ()
    # The keeps for which the coach had shown its hint.
    hinted: tuple[int, ...] = ()
    # Of a hand that was rolled with real dice, only the score is known.
    declared: int | None = None

    @memoized
    def kept(self) -> Faces:
        return sum(self.keeps, ())

    @memoized
    def loose(self) -> int:
        """How many dice are not kept yet."""
        return DICE - len(self.kept)

    @property
    def step(self) -> int:
        """How many rolls have landed. A move carries this, so that a repeated move is refused."""
        return len(self.keeps) + bool(self.roll or self.covered)

    @property
    def over(self) -> bool:
        return self.cooked or not self.loose or self.declared is not None

    @memoized
    def reach(self) -> int:
        """The best score still possible, given that one of the rolled dice must be kept."""
        options = [(*self.kept, face) for face in set(self.roll)] or [self.kept]
        return max(reach(kept, self.variant) for kept in options)

    @property
    def score(self) -> int:
        """What the hand counts for: 0 if it is unfinished, cooked or short of a qualifier."""
        return self.declared or (NO_QUALI if self.loose or self.cooked else self.reach)

    def keep(self, faces: Faces) -> "Hand":
        if not faces:
            raise Refused("Keep at least one die.")
        if any(faces.count(face) > self.roll.count(face) for face in set(faces)):
            raise Refused("Those dice are not in your roll.")
        return self.but(keeps=(*self.keeps, faces), kept_from=(*self.kept_from, self.roll), roll=())

    def against(self, to_beat: int) -> "Hand":
        """The hand, cooked if it can no longer tie that score."""
        return self.but(cooked=True) if self.reach < to_beat else self
