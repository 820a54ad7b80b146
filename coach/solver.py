"""Best play for any payoff over final scores, by exact dynamic programming."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import TypeAlias

import numpy as np

from coach.trays import FACES, Whole, keeps, tray_number, trays
from tables.rules.hand import DICE, PERFECT, Variant
from tables.rules.values import Faces

SCORES = range(PERFECT + 1)
# The longest hand rolls 6 + 5 + ... + 1 dice, so every chance is a whole number over this.
CERTAIN: int = len(FACES) ** sum(range(DICE + 1))

Payoff: TypeAlias = Callable[[int], Fraction | float]
"""What a hand is worth if it ends on this score. A no quali is the score 0."""


@dataclass(frozen=True, eq=False)
class Solution:
    """A way to play every position, and where it leads."""

    variant: Variant
    endings: Whole
    """By tray and score: the chance of ending on that score, times CERTAIN."""
    ranks: Whole
    """By tray: its place in the order of preference. The best keep leads to the highest."""

    def ranked(self, kept: Faces, roll: Faces) -> list[Faces]:
        """Every distinct keep of the roll, best first."""
        ranks = {keep: self.ranks[tray_number(kept + keep, self.variant)] for keep in keeps(roll)}
        return sorted(ranks, key=lambda keep: (ranks[keep], keep), reverse=True)

    def best(self, kept: Faces, roll: Faces) -> Faces:
        return self.ranked(kept, roll)[0]

    def chances(self, kept: Faces = ()) -> dict[int, Fraction]:
        """The chance of each score that the hand can end on, from before its next roll."""
        counts = self.endings[tray_number(kept, self.variant)].tolist()
        return {score: Fraction(count, CERTAIN) for score, count in enumerate(counts) if count}

    def expected(self, payoff: Payoff, kept: Faces = ()) -> Fraction:
        """The mean of any payoff under this play, from before the next roll."""
        weights, scale = _whole(payoff)
        counts = self.endings[tray_number(kept, self.variant)].astype(object)
        return Fraction(counts @ weights, scale * CERTAIN)


def solve(
    variant: Variant, payoff: Payoff, *tie_breaks: Payoff, stop_above: int = PERFECT
) -> Solution:
    """The play with the highest mean payoff, then the highest mean of each tie-break in turn.

    Among keeps equal in all of those it keeps the most dice. Whatever the payoffs say, it ends
    the hand when it can do so on a score above `stop_above`.
    """
    game = trays(variant)
    goals = np.array([_whole(goal)[0] for goal in (payoff, *tie_breaks)], dtype=object).T
    endings = np.zeros((len(game.numbers), len(SCORES)), dtype=np.int64)
    ranks = np.zeros(len(game.numbers), dtype=np.int64)
    merits: dict[int, tuple[int, ...]] = {}

    def rank(solved: list[int]) -> Whole:
        # A tray is weighed once, in Python's integers, which no payoff can overflow.
        for tray, worth in zip(solved, (endings[solved] @ goals).tolist(), strict=True):
            # Fuller trays have higher numbers.
            merits[tray] = (game.scores.get(tray, 0) > stop_above, *worth, tray)
        order = np.array(sorted(merits, key=merits.__getitem__))
        ranks[order] = np.arange(len(order))
        return order

    endings[list(game.scores), list(game.scores.values())] = CERTAIN
    order = rank(list(game.scores))
    for layer in game.layers:
        chosen = order[ranks[layer.leads_to].max(axis=0)]
        # Dividing first leaves no remainder, and keeps every sum within CERTAIN.
        endings[layer.trays] = layer.ways @ (endings // len(FACES) ** layer.loose)[chosen]
        order = rank(layer.trays)
    return Solution(variant, endings, ranks)


def _whole(payoff: Payoff) -> tuple[list[int], int]:
    """The payoff of each score over one denominator. A float is a fraction too, so is exact."""
    ratios = [payoff(score).as_integer_ratio() for score in SCORES]
    scale = lcm(*(below for _, below in ratios))
    return [above * scale // below for above, below in ratios], scale
