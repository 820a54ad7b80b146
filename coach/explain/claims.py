"""The statements that a reason is made of. Each holds its facts, and prints as one sentence."""

from fractions import Fraction

from coach.explain.words import apart, listed, percent, points
from tables.rules.hand import NO_QUALI, PERFECT
from tables.rules.values import Face, Faces, Value

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_ORDINALS = ("a", "a second", "a third", "a fourth", "a fifth", "a sixth")


def _dice(dice: int) -> str:
    return "one die" if dice == 1 else f"{_NUMBERS[dice]} dice"


def _the(faces: Faces) -> str:
    return listed([f"the {face}" for face in faces])


class Die(Value, frozen=True):
    """One die of the roll: the `nth` of the `of` dice that show its face."""

    face: Face
    nth: int
    of: int

    def __str__(self) -> str:
        return f"{'the' if self.of == 1 else _ORDINALS[self.nth - 1]} {self.face}"

    @property
    def kept_too(self) -> str:
        return f"keeping {self} too" if self.nth == 1 else f"keeping {self}"


class Claim(Value, frozen=True):
    """A statement about a position and its best keep."""

    def clause(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        clause = self.clause()
        return f"{clause[0].upper()}{clause[1:]}."


# How the hand stands


class CannotQualify(Claim, frozen=True):
    needed: Faces
    dice: int

    def clause(self) -> str:
        if self.dice < len(self.needed):
            return f"one die cannot be both {_the(self.needed)}, so this hand cannot qualify"
        wanted = listed([f"a {face}" for face in self.needed], "or")
        if self.dice == 1:
            return f"the last die had to be {wanted}, so this hand cannot qualify"
        return f"one of these dice must stay and neither is {wanted}, so this hand cannot qualify"


class Cooked(Claim, frozen=True):
    reach: int
    to_beat: int

    def clause(self) -> str:
        return f"the hand is cooked: {self.reach} is the most it can make, short of {self.to_beat}"


class ForTheAverage(Claim, frozen=True):
    def clause(self) -> str:
        return "with no Win left, this keep has the best Average"


class OnlyATie(Claim, frozen=True):
    to_beat: int

    def clause(self) -> str:
        if self.to_beat == PERFECT:
            return f"a {PERFECT} can only be tied, and only with four 6s"
        return f"only a tie with {self.to_beat} is left: every scoring die to come must be a 6"


class LastDie(Claim, frozen=True):
    def clause(self) -> str:
        return "the last die has to stay"


class Makes(Claim, frozen=True):
    """Keeping the whole roll ends the hand on this score."""

    score: int
    to_beat: int | None

    def clause(self) -> str:
        made = f"that makes {self.score}{', the perfect hand' * (self.score == PERFECT)}"
        if self.to_beat is None:
            return made
        if self.score == self.to_beat:
            return f"{made}: a tie, which counts as half a win"
        return f"{made}, which beats {self.to_beat}: the win is certain, so take it"


class NoBetterToRoll(Claim, frozen=True):
    """Rolling on is no better. `worth` is that of the best keep that leaves a die to roll."""

    worth: Fraction
    chasing: bool

    def clause(self) -> str:
        if self.chasing:
            return f"rolling on gives a Win of {percent(self.worth)} at best"
        return f"rolling on would average {points(self.worth)} at best"


class GivesUp(Claim, frozen=True):
    """Unlike the other claims, it is about the player's own keep, whose reach this is."""

    reach: int
    to_beat: int | None

    def clause(self) -> str:
        if self.reach == NO_QUALI:
            return "your keep leaves no way to qualify"
        return f"your keep can reach only {self.reach}, short of {self.to_beat}"


# Why dice stay


class TakesQualifiers(Claim, frozen=True):
    taken: Faces
    still_needed: Faces
    with_sixes: bool

    def clause(self) -> str:
        if self.still_needed:
            return (
                f"take {_the(self.taken)} now, and only {_the(self.still_needed)} is left to find"
            )
        verb = "qualifies" if len(self.taken) == 1 else "qualify"
        sixes = ", and no die scores more than a 6" if self.with_sixes else ""
        return f"{_the(self.taken)} {verb} the hand{sixes}"


class SixesStay(Claim, frozen=True):
    def clause(self) -> str:
        return "both qualifiers are in, and no die scores more than a 6"


class OneMustStay(Claim, frozen=True):
    face: Face
    unseen: Faces
    """The qualifiers that are needed, none of which is in the roll."""

    def clause(self) -> str:
        if self.unseen:
            return (
                f"no {listed(self.unseen, 'or')} showed and one die must stay, so keep the highest"
            )
        return f"one die must stay, and {self.face} is the highest face here"


class WorthTheRisk(Claim, frozen=True):
    """Keeping the die lowers Qualify, yet raises Win."""

    die: Die
    win: Fraction
    win_without: Fraction

    def clause(self) -> str:
        win, without = apart(self.win, self.win_without, percent)
        return f"keeping {self.die} risks a no quali, but lifts Win from {without} to {win}"


class WorthRolled(Claim, frozen=True):
    """What the die adds to Average if it is rolled again, which decides whether it stays."""

    die: Die
    worth: Fraction
    rerolls: bool
    """Whether other dice are rolled with it, so that it may get more than one try."""

    def clause(self) -> str:
        worth, _ = apart(self.worth, Fraction(self.die.face), points)
        how = "with rerolls" if self.rerolls else "rolled again"
        if self.worth < self.die.face:
            return f"{self.die} stays: {how}, it would be worth only {worth} on average"
        return f"{self.die} goes back: {how}, it is worth {worth} on average"


class EasierWith(Claim, frozen=True):
    """Beat is higher with the die kept, which leaves `need` points to make from `dice` dice."""

    die: Die
    need: int
    dice: int

    def clause(self) -> str:
        return (
            f"{self.die} stays: to win, {self.need} more from {_dice(self.dice)} is easier"
            f" than {self.need + self.die.face} from {_NUMBERS[self.dice + 1]}"
        )


# Why dice go back


class CanWait(Claim, frozen=True):
    """Qualifiers are rerolled, because keeping them would too seldom score enough."""

    thrown: Faces
    to_beat: int
    only_a_tie: bool
    qualify: Fraction

    def clause(self) -> str:
        aim = f"beating {self.to_beat} takes high dice"
        if self.only_a_tie:
            aim = f"only 6s can even tie {self.to_beat}"
        often = f"{percent(self.qualify, 0)} of the time"
        if self.qualify > Fraction(1, 2):
            return f"{_the(self.thrown)} can wait: {aim}, and you still qualify {often}"
        return f"throw {_the(self.thrown)} back: {aim}, though you qualify only {often}"


class MustFind(Claim, frozen=True):
    """Every die that goes back has to become a qualifier."""

    needed: Faces
    qualify: Fraction

    def clause(self) -> str:
        dice = "the other die" if len(self.needed) == 1 else "the other two"
        return f"{dice} must find {_the(self.needed)}: a {percent(self.qualify, 0)} chance"


class Hunts(Claim, frozen=True):
    """Rerolling the die raises Qualify."""

    die: Die
    needed: Faces
    qualify: Fraction
    qualify_with: Fraction

    def clause(self) -> str:
        best, other = apart(self.qualify, self.qualify_with, percent, fewest=0)
        return (
            f"the rest hunt {_the(self.needed)}:"
            f" {self.die.kept_too} would cut Qualify from {best} to {other}"
        )


class WouldSpoil(Claim, frozen=True):
    """Keeping the die as well would bring the reach down to the score to beat, or below it."""

    die: Die
    cooks: bool

    def clause(self) -> str:
        harm = "cook the hand" if self.cooks else "leave a tie at best"
        return f"{self.die.kept_too} would {harm}"


class BelowPace(Claim, frozen=True):
    die: Die
    to_beat: int
    need: int
    dice: int

    def clause(self) -> str:
        return (
            f"beating {self.to_beat} takes {self.need} more from {_dice(self.dice)},"
            f" and {self.die} is below that pace"
        )


# What it would cost to reroll one kept die, or to keep one more


def _change(die: Die, stays: bool) -> str:
    return f"rolling {die} again" if stays else die.kept_too


class CutsWin(Claim, frozen=True):
    die: Die
    stays: bool
    best: Fraction
    other: Fraction

    def clause(self) -> str:
        best, other = apart(self.best, self.other, percent)
        return f"{_change(self.die, self.stays)} would cut Win from {best} to {other}"


class CutsAverage(Claim, frozen=True):
    die: Die
    stays: bool
    same_win: bool
    best: Fraction
    other: Fraction

    def clause(self) -> str:
        change = _change(self.die, self.stays)
        best, other = apart(self.best, self.other, points)
        if self.same_win:
            return f"{change} has the same Win, but averages {other}, not {best}"
        return f"{change} would cut Average from {best} to {other}"
