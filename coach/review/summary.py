"""Many hands at once: luck against play, accuracy over time, and the worst mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

from coach.explain import words
from coach.review import accuracy
from coach.review.accuracy import Accuracy
from coach.review.history import Played
from coach.review.judging import Judged
from coach.solver.situations import Unit
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.values import Value

STRETCHES = 10
FEWEST_IN_A_STRETCH = 5


class Split(Value, frozen=True):
    """One game's hands in one unit. Chips are added up, and points and Win are means."""

    title: str
    unit: Unit
    hands: int
    expected: float
    luck: float
    play: float
    result: float

    @property
    def lines(self) -> list[tuple[str, str]]:
        gain = self.unit == "chips"
        return [
            # Translators: What the best play would get on average.
            (_("Expected"), self._formatted(self.expected, signed=gain)),
            (_("Luck"), self._formatted(self.luck)),
            (pgettext("what the keeps cost, as against luck", "Play"), self._formatted(self.play)),
            (_("Result"), self._formatted(self.result, signed=gain)),
        ]

    def _formatted(self, figure: float, *, signed: bool = True) -> str:
        say = words.signed if signed else words.points
        return (
            formats.percent(say(Fraction(figure) * 100))
            if self.unit == "Win"
            else say(Fraction(figure))
        )


def over_time(hands: Sequence[Played]) -> list[Accuracy]:
    """The accuracy of consecutive groups of decisions of nearly equal size, oldest first."""
    made = list(accuracy.decisions(hand for hand in hands if hand.own))[::-1]
    count, parts = len(made), min(STRETCHES, len(made) // FEWEST_IN_A_STRETCH)
    return [
        accuracy.of(made[count * part // parts : count * (part + 1) // parts])
        for part in range(parts)
    ]


def splits(hands: Sequence[Played]) -> list[Split]:
    """The player's own games first, then each guest on their phone."""
    groups = defaultdict(list)
    for hand in sorted(hands, key=lambda hand: not hand.own):
        review = hand.review
        figures = review.expected, review.luck, -review.cost, review.result
        if review.is_judged:
            groups[hand.title, review.situation.unit].append(figures)
    return [
        Split(
            title, unit, len(rows), *map(sum if unit == "chips" else fmean, zip(*rows, strict=True))
        )
        for (title, unit), rows in groups.items()
    ]


def mistakes(hands: Sequence[Played]) -> list[tuple[Played, Judged]]:
    """Worst first. To compare units, each cost is divided by the mean swing of its unit's hands."""
    swings = defaultdict(list)
    for hand in hands:
        swings[hand.review.situation.unit].append(hand.review.situation.swing)
    at_stake = {unit: fmean(each) for unit, each in swings.items()}
    made = [(hand, choice) for hand in hands for choice in hand.review.choices if choice.cost]
    return sorted(made, key=lambda it: -it[1].cost / at_stake[it[0].review.situation.unit])
