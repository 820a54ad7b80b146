"""Every keep of one roll, ranked, and what each costs against the best."""

from fractions import Fraction

from coach.solver.goals import SCORES_TO_BEAT, Outlook, best_play, outlook
from coach.solver.trays import FACES
from tables.rules.hand import DICE, Hand, Variant
from tables.rules.parsing import read_number
from tables.rules.values import Faces, Refused, Translatable, Value


class Cost(Value, frozen=True):
    """What a keep gives up against the best one. An equally good keep has 0 in both."""

    win: Fraction
    """Always 0 when there is nothing to chase."""
    points: Fraction
    """The Average given up. It is 0 if the keep costs Win."""

    def __bool__(self) -> bool:
        return bool(self.win or self.points)


class Advice(Value, frozen=True):
    hand: Hand
    to_beat: int | None
    keeps: dict[Faces, Outlook]
    """Every distinct keep, its dice from low to high, best first."""

    @property
    def best(self) -> Faces:
        return next(iter(self.keeps))

    def outlook(self, keep: Faces) -> Outlook:
        """Returns the figures of a keep, in any order. Raises Refused if it is illegal."""
        self.hand.keep(keep)
        return self.keeps[tuple(sorted(keep))]

    def cost(self, keep: Faces) -> Cost:
        best, chosen = self.keeps[self.best], self.outlook(keep)
        nothing = Fraction(0)
        if best.chase and best.worth > chosen.worth:
            return Cost(win=best.worth - chosen.worth, points=nothing)
        # Clamped, because the coach takes a certain win at once even if another averages more.
        return Cost(win=nothing, points=max(best.average - chosen.average, nothing))


def advise(
    kept: Faces, roll: Faces, variant: Variant = Variant.ONE_FOUR, to_beat: int | None = None
) -> Advice:
    """The advice on a roll, for the highest Average or, given a score to beat, the highest Win."""
    if not roll:
        raise Refused("Give the dice that were rolled.")
    if (dice := len(kept + roll)) != DICE:
        raise Refused(
            "Kept and rolled dice must come to {dice}, and these come to {count}.",
            dice=DICE,
            count=dice,
        )
    for face in kept + roll:
        read_number(face, FACES, Translatable("A die"))
    if to_beat is not None:
        read_number(to_beat, SCORES_TO_BEAT, Translatable("The score to beat"))
    ranked = best_play(variant, to_beat).ranked(kept, roll)
    return Advice(
        Hand(variant, (kept,) if kept else (), roll),
        to_beat,
        {keep: outlook(kept + keep, variant, to_beat) for keep in ranked},
    )
