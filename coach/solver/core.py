"""Best play for any payoff over final scores, by dynamic programming."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coach.solver.trays import FACES, Layer, Whole, keeps_and_trays, tray_number, trays
from tables.rules.hand import DICE, PERFECT, Variant
from tables.rules.values import Faces

SCORES = range(PERFECT + 1)
# The common denominator of every chance, since the longest hand rolls 6 + 5 + ... + 1 dice.
CERTAIN: int = len(FACES) ** sum(range(DICE + 1))
# In floating point, means closer than this share of the largest differ only by rounding.
ROUNDING = 1e-13

Payoff: TypeAlias = Callable[[int], Fraction | float]
"""What a hand is worth if it ends on this score. A no quali is the score 0."""

Floats: TypeAlias = NDArray[np.float64]
Ranks: TypeAlias = NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class Solution:
    """A strategy for every position, and the distribution of scores that it leads to."""

    variant: Variant
    ranks: Ranks
    """By tray: its place in the order of preference. The best keep leads to the highest."""

    @cached_property
    def endings(self) -> Whole:
        """By tray and score: the chance of ending on that score, times CERTAIN."""
        endings = _at_the_end(self.variant, np.identity(len(SCORES), dtype=np.int64))
        for layer in trays(self.variant).layers:
            chosen = _chosen(layer, self.ranks[:, None])[..., 0]
            _step_back(endings, layer, endings[chosen])
        return endings

    def means(self, payoffs: Floats) -> Floats:
        """Returns each tray's expected payoff. `payoffs` is indexed by score."""
        return (self.endings / CERTAIN) @ payoffs

    def ranked(self, kept: Faces, roll: Faces) -> list[Faces]:
        """Every distinct keep of the roll, best first."""
        choices, leads_to = keeps_and_trays(kept, roll, self.variant)
        ranks = self.ranks.take(leads_to).tolist()
        return [keep for _, keep in sorted(zip(ranks, choices, strict=True), reverse=True)]

    def best(self, kept: Faces, roll: Faces) -> Faces:
        return self.ranked(kept, roll)[0]

    def chances(self, kept: Faces = ()) -> dict[int, Fraction]:
        """The chance of each score that the hand can end on, from before its next roll."""
        counts = self.endings[tray_number(kept, self.variant)].tolist()
        return {score: Fraction(count, CERTAIN) for score, count in enumerate(counts) if count}

    def expected(self, payoff: Payoff, kept: Faces = ()) -> Fraction:
        """The mean of any payoff under this play, from before the next roll."""
        weights, scale = _integer_payoffs(payoff)
        counts = self.endings[tray_number(kept, self.variant)].astype(object)
        return Fraction(counts @ weights, scale * CERTAIN)


def solve(
    variant: Variant, payoff: Payoff, *tie_breaks: Payoff, stop_above: int = PERFECT
) -> Solution:
    """The play with exactly the highest mean payoff, then the highest of each tie-break in turn.

    Among keeps equal in all of those it keeps the most dice. Whatever the payoffs say, it ends
    the hand when it can do so on a score above `stop_above`.
    """
    # The object dtype holds Python integers, which cannot overflow.
    goal = np.array([_integer_payoffs(each)[0] for each in (payoff, *tie_breaks)], dtype=object)
    ranks, _ = _solve(variant, goal.T[:, None], 0, stop_above)
    return Solution(variant, ranks[:, 0])


def solve_many(
    variant: Variant, payoffs: Floats, stop_above: int = PERFECT
) -> tuple[Ranks, Floats]:
    """Solves each row of payoffs in floating point, with the higher average as the tie-break.

    Returns, for each row, a Solution's ranks and a fresh hand's chance of each score.
    """
    goals = np.stack(np.broadcast_arrays(payoffs, SCORES)).T
    ranks, choices = _solve(variant, goals, ROUNDING, stop_above)
    game, columns = trays(variant), np.arange(len(payoffs))
    visits = np.zeros(ranks.shape)
    visits[0] = 1
    for layer, chosen in zip(game.layers[::-1], choices[::-1], strict=True):
        flow = visits[layer.trays, None] * (layer.ways / layer.ways.sum())[:, None]
        arrivals = np.bincount((chosen * len(columns) + columns).ravel(), flow.ravel(), visits.size)
        visits += arrivals.reshape(visits.shape)
    return ranks.T, visits.T @ _at_the_end(variant, np.identity(len(SCORES)))


def _solve(
    variant: Variant, goals: NDArray[Any], tolerance: float, stop_above: int
) -> tuple[Ranks, list[Whole]]:
    """`goals` is [score, goal, tie-break]. Returns ranks as [tray, goal], and layers' choices."""
    means = _at_the_end(variant, goals)
    stops = _at_the_end(variant, np.array(SCORES) > stop_above)
    count, choices = goals.shape[1], []
    for layer in trays(variant).layers:
        choices.append(chosen := _chosen(layer, _ranks(means, stops, tolerance)))
        rows = means.reshape(-1, means.shape[-1])
        _step_back(means, layer, rows.take(chosen * count + np.arange(count), axis=0))
    return _ranks(means, stops, tolerance), choices


def _at_the_end(variant: Variant, by_score: NDArray[Any]) -> NDArray[Any]:
    """Returns an array by tray: a full tray has its score's row, and the others have zeros."""
    game = trays(variant)
    by_tray = np.zeros((len(game.numbers), *by_score.shape[1:]), by_score.dtype)
    by_tray[list(game.scores)] = by_score[list(game.scores.values())]
    return by_tray


def _chosen(layer: Layer, ranks: Ranks) -> Whole:
    """By tray, roll and goal: the tray that the best keep leads to."""
    best = ranks.take(layer.leads_to, axis=0).max(axis=0)
    order = ranks.argsort(axis=0, kind="stable")
    chosen: Whole = order[best, np.arange(ranks.shape[1])]
    return chosen


def _step_back(means: NDArray[Any], layer: Layer, after_each_roll: NDArray[Any]) -> None:
    """Fills in a layer's trays. It multiplies the others rather than divide, to keep integers."""
    means *= len(FACES) ** layer.loose
    totals = layer.ways @ after_each_roll.reshape(len(layer.trays), len(layer.ways), -1)
    means[layer.trays] = totals.reshape(-1, *means.shape[1:])


def _ranks(means: NDArray[Any], stops: NDArray[np.bool_], tolerance: float) -> Ranks:
    keys = np.ascontiguousarray(means.T)
    order = keys.argsort()
    rising = np.take_along_axis(keys, order, -1)
    steps = np.diff(rising, prepend=rising[..., :1]) > tolerance * abs(keys).max(-1, keepdims=True)
    levels = np.empty(keys.shape, np.int16)
    np.put_along_axis(levels, order, steps.cumsum(-1), -1)
    # The sort is stable, and fuller trays have higher numbers.
    preferred = np.lexsort((*levels[::-1], np.broadcast_to(stops, levels[0].shape)))
    return np.ascontiguousarray(preferred.astype(np.int16).argsort(kind="stable").T, np.int16)


def _integer_payoffs(payoff: Payoff) -> tuple[list[int], int]:
    """Returns each score's payoff as an exact numerator, and their common denominator."""
    ratios = [payoff(score).as_integer_ratio() for score in SCORES]
    scale = lcm(*(denominator for _, denominator in ratios))
    return [numerator * scale // denominator for numerator, denominator in ratios], scale
