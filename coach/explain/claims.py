"""The statements that a reason is made of. Each holds its facts, and prints as one sentence."""

from fractions import Fraction

from django.utils.text import capfirst

from coach.explain import words
from coach.explain.words import apart, percent, points
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.hand import NO_QUALI, PERFECT
from tables.rules.values import Face, Faces, Value
from tables.screens.words import one_die


def _the(faces: Faces) -> str:
    return formats.listed(map(words.the, faces))


class Die(Value, frozen=True):
    """One die of the roll: the `nth` of the `of` dice that show its face."""

    face: Face
    nth: int
    of: int

    def __str__(self) -> str:
        if self.of == 1:
            return words.the(self.face)
        names = (
            # Translators: This and the next five are a {die}, as the subject or the object of
            # the coach's sentences.
            _("a {face}"),
            _("a second {face}"),
            _("a third {face}"),
            _("a fourth {face}"),
            _("a fifth {face}"),
            _("a sixth {face}"),
        )
        return names[self.nth - 1].format(face=self.face)

    @property
    def kept_too(self) -> str:
        # Translators: A {change} to the best keep, as the subject of a sentence.
        return (_("keeping {die} too") if self.nth == 1 else _("keeping {die}")).format(die=self)

    def changed(self, stays: bool) -> str:
        # Translators: A {change} to the best keep, as the subject of a sentence.
        return _("rolling {die} again").format(die=self) if stays else self.kept_too


class Claim(Value, frozen=True):
    """A statement about a position and its best keep."""

    def sentence(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        """It may begin with a placeholder, whose words are not capitalised."""
        return str(capfirst(self.sentence()))


# How the hand stands


class CannotQualify(Claim, frozen=True):
    needed: Faces
    dice: int

    def sentence(self) -> str:
        if self.dice < len(self.needed):
            return _("One die cannot be both {dice}, so this hand cannot qualify.").format(
                dice=_the(self.needed)
            )
        text = _("One of these dice must stay and neither is {dice}, so this hand cannot qualify.")
        if self.dice == 1:
            text = _("The last die had to be {dice}, so this hand cannot qualify.")
        return text.format(dice=formats.listed(map(one_die, self.needed), "or"))


class Cooked(Claim, frozen=True):
    reach: int
    to_beat: int

    def sentence(self) -> str:
        return _("The hand is cooked: {reach} is the most it can make, short of {to_beat}.").format(
            reach=self.reach, to_beat=self.to_beat
        )


class ForTheAverage(Claim, frozen=True):
    def sentence(self) -> str:
        return _("With no Win left, this keep has the best Average.")


class OnlyATie(Claim, frozen=True):
    to_beat: int

    def sentence(self) -> str:
        if self.to_beat == PERFECT:
            return _("A 24 can only be tied, and only with four 6s.")
        return _(
            "Only a tie with {to_beat} is left: every scoring die to come must be a 6."
        ).format(to_beat=self.to_beat)


class LastDie(Claim, frozen=True):
    def sentence(self) -> str:
        return _("The last die has to stay.")


class Makes(Claim, frozen=True):
    """Keeping the whole roll ends the hand on this score."""

    score: int
    to_beat: int | None

    def sentence(self) -> str:
        if self.to_beat is None:
            told = _("That makes {score}."), _("That makes 24, the perfect hand.")
        elif self.score == self.to_beat:
            told = (
                _("That makes {score}: a tie, which counts as half a win."),
                _("That makes 24, the perfect hand: a tie, which counts as half a win."),
            )
        else:
            told = (
                _("That makes {score}, which beats {to_beat}: the win is certain, so take it."),
                _(
                    "That makes 24, the perfect hand, which beats {to_beat}: the win is certain, "
                    "so take it."
                ),
            )
        return told[self.score == PERFECT].format(score=self.score, to_beat=self.to_beat)


class NoBetterToRoll(Claim, frozen=True):
    """Rolling on is no better. `worth` is that of the best keep that leaves a die to roll."""

    worth: Fraction
    chasing: bool

    def sentence(self) -> str:
        if self.chasing:
            return _("Rolling on gives a Win of {chance} at best.").format(
                chance=percent(self.worth)
            )
        return _("Rolling on would average {points} at best.").format(points=points(self.worth))


class GivesUp(Claim, frozen=True):
    """Unlike the other claims, it is about the player's own keep, whose reach this is."""

    reach: int
    to_beat: int | None

    def sentence(self) -> str:
        if self.reach == NO_QUALI:
            return _("Your keep leaves no way to qualify.")
        return _("Your keep can reach only {reach}, short of {to_beat}.").format(
            reach=self.reach, to_beat=self.to_beat
        )


# Why dice stay


class TakesQualifiers(Claim, frozen=True):
    taken: Faces
    still_needed: Faces
    with_sixes: bool

    def sentence(self) -> str:
        if self.still_needed:
            text = _("Take {dice} now, and only {other} is left to find.")
        elif self.with_sixes:
            text = (
                _("{dice} qualify the hand, and no die scores more than a 6.")
                if self.taken[1:]
                else _("{dice} qualifies the hand, and no die scores more than a 6.")
            )
        else:
            text = (
                _("{dice} qualify the hand.") if self.taken[1:] else _("{dice} qualifies the hand.")
            )
        return text.format(dice=_the(self.taken), other=_the(self.still_needed))


class SixesStay(Claim, frozen=True):
    def sentence(self) -> str:
        return _("Both qualifiers are in, and no die scores more than a 6.")


class OneMustStay(Claim, frozen=True):
    face: Face
    unseen: Faces
    """The qualifiers that are needed, none of which is in the roll."""

    def sentence(self) -> str:
        if self.unseen:
            text = _("No {faces} showed and one die must stay, so keep the highest.")
            return text.format(faces=formats.listed(self.unseen, "or"))
        return _("One die must stay, and {face} is the highest face here.").format(face=self.face)


class WorthTheRisk(Claim, frozen=True):
    """Keeping the die lowers Qualify, yet raises Win."""

    die: Die
    win: Fraction
    win_without: Fraction

    def sentence(self) -> str:
        win, without = apart(self.win, self.win_without, percent)
        return _("Keeping {die} risks a no quali, but lifts Win from {without} to {win}.").format(
            die=self.die, without=without, win=win
        )


class WorthRolled(Claim, frozen=True):
    """What the die adds to Average if it is rolled again, which decides whether it stays."""

    die: Die
    worth: Fraction
    rerolls: bool
    """Whether other dice are rolled with it, so that it may get more than one try."""

    def sentence(self) -> str:
        worth = apart(self.worth, Fraction(self.die.face), points)[0]
        if self.worth < self.die.face:
            told = (
                _("{die} stays: rolled again, it would be worth only {worth} on average."),
                _("{die} stays: with rerolls, it would be worth only {worth} on average."),
            )
        else:
            told = (
                _("{die} goes back: rolled again, it is worth {worth} on average."),
                _("{die} goes back: with rerolls, it is worth {worth} on average."),
            )
        return told[self.rerolls].format(die=self.die, worth=worth)


class EasierWith(Claim, frozen=True):
    """Beat is higher with the die kept, which leaves `need` points to make from `dice` dice."""

    die: Die
    need: int
    dice: int

    def sentence(self) -> str:
        text = ngettext(
            "{die} stays: to win, {need} more from one die is easier than {harder} from two.",
            "{die} stays: to win, {need} more from {count} dice is easier than {harder} from "
            "{more} dice.",
            self.dice,
        )
        harder = self.need + self.die.face
        return text.format(
            die=self.die, need=self.need, count=self.dice, harder=harder, more=self.dice + 1
        )


# Why dice go back


class CanWait(Claim, frozen=True):
    """Qualifiers are rerolled, because keeping them would too seldom score enough."""

    thrown: Faces
    to_beat: int
    only_a_tie: bool
    qualify: Fraction

    def sentence(self) -> str:
        if self.qualify > Fraction(1, 2):
            told = (
                _(
                    "{dice} can wait: beating {to_beat} takes high dice, and you still qualify "
                    "{chance} of the time."
                ),
                _(
                    "{dice} can wait: only 6s can even tie {to_beat}, and you still qualify "
                    "{chance} of the time."
                ),
            )
        else:
            told = (
                _(
                    "Throw {dice} back: beating {to_beat} takes high dice, though you qualify "
                    "only {chance} of the time."
                ),
                _(
                    "Throw {dice} back: only 6s can even tie {to_beat}, though you qualify only "
                    "{chance} of the time."
                ),
            )
        return told[self.only_a_tie].format(
            dice=_the(self.thrown), to_beat=self.to_beat, chance=percent(self.qualify, 0)
        )


class MustFind(Claim, frozen=True):
    """Every die that goes back has to become a qualifier."""

    needed: Faces
    qualify: Fraction

    def sentence(self) -> str:
        text = (
            _("The other two must find {dice}: a {chance} chance.")
            if self.needed[1:]
            else _("The other die must find {dice}: a {chance} chance.")
        )
        return text.format(dice=_the(self.needed), chance=percent(self.qualify, 0))


class Hunts(Claim, frozen=True):
    """Rerolling the die raises Qualify."""

    die: Die
    needed: Faces
    qualify: Fraction
    qualify_with: Fraction

    def sentence(self) -> str:
        best, other = apart(self.qualify, self.qualify_with, percent, fewest=0)
        text = _("The rest hunt {dice}: {change} would cut Qualify from {best} to {other}.")
        return text.format(dice=_the(self.needed), change=self.die.kept_too, best=best, other=other)


class WouldSpoil(Claim, frozen=True):
    """Keeping the die as well would bring the reach down to the score to beat, or below it."""

    die: Die
    cooks: bool

    def sentence(self) -> str:
        text = (
            _("{change} would cook the hand.")
            if self.cooks
            else _("{change} would leave a tie at best.")
        )
        return text.format(change=self.die.kept_too)


class BelowPace(Claim, frozen=True):
    die: Die
    to_beat: int
    need: int
    dice: int

    def sentence(self) -> str:
        text = ngettext(
            "Beating {to_beat} takes {need} more from {count} die, and {die} is below that pace.",
            "Beating {to_beat} takes {need} more from {count} dice, and {die} is below that pace.",
            self.dice,
        )
        return text.format(to_beat=self.to_beat, need=self.need, count=self.dice, die=self.die)


# What it would cost to reroll one kept die, or to keep one more


class CutsWin(Claim, frozen=True):
    die: Die
    stays: bool
    best: Fraction
    other: Fraction

    def sentence(self) -> str:
        best, other = apart(self.best, self.other, percent)
        text = _("{change} would cut Win from {best} to {other}.")
        return text.format(change=self.die.changed(self.stays), best=best, other=other)


class CutsAverage(Claim, frozen=True):
    die: Die
    stays: bool
    same_win: bool
    best: Fraction
    other: Fraction

    def sentence(self) -> str:
        best, other = apart(self.best, self.other, points)
        text = _("{change} would cut Average from {best} to {other}.")
        if self.same_win:
            text = _("{change} has the same Win, but averages {other}, not {best}.")
        return text.format(change=self.die.changed(self.stays), best=best, other=other)
