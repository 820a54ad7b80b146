"""Exact solutions for two players, to measure the coach's approximations against.

They use the core to solve one hand, which other tests hold against a plain solver.
"""

import numpy as np

from coach.solver.core import SCORES, solve_many
from coach.solver.trays import trays

SCORE = np.array(SCORES)
SETTLED = 1e-10


def best(variant, payoffs):
    """For each row of payoffs, what a fresh hand is worth."""
    return np.vecdot(solve_many(variant, payoffs)[1], payoffs)


def _settle(step):
    """Repeats a step, which gives how far it moved its values, until they are still."""
    while step() > SETTLED:
        pass


def _diagonals(most):
    """Pairs of needs, in batches that depend only on earlier batches and on themselves."""
    needs = np.arange(1, most + 1)
    mine, theirs = (each.ravel() for each in np.meshgrid(needs, needs))
    # A hand scores 0, or at least 4.
    for lowest in range(2, 2 * most + 1, 4):
        batch = (mine + theirs - lowest) // 4 == 0
        yield mine[batch], theirs[batch]


def _improve(variant, values, at, payoffs_now):
    """Policy iteration. Between solves, the values are brought up to date with the play fixed."""

    def step():
        before = [each[at].copy() for each in values]
        endings = [solve_many(variant, payoffs)[1] for payoffs in payoffs_now()]
        for _ in range(40):
            for each, ending, payoffs in zip(values, endings, payoffs_now(), strict=True):
                each[at] = np.vecdot(ending, payoffs)
        return max(abs(each[at] - was).max() for each, was in zip(values, before, strict=True))

    _settle(step)


class FirstHome:
    """A race that the first to reach the target wins. `wins` is for the player about to roll."""

    def __init__(self, variant, most):
        self.wins = np.zeros((most + 1, most + 1))
        for at in _diagonals(most):
            _improve(variant, [self.wins], at, lambda at=at: [self.payoffs(*at)])

    def payoffs(self, mine, theirs):
        left = mine[:, None] - SCORE
        return np.where(left <= 0, 1, 1 - self.wins[theirs[:, None], left.clip(0)])


class EqualTurns:
    """`first` and `second` are the chances of each when about to roll, by both their needs."""

    def __init__(self, variant, most):
        # The second player's chance, by how far behind they are, once the first is past the target.
        self.behind, self.tied = np.arange(2 * most + 50), 0.5

        def tie_break():
            was, gap = self.tied, SCORE - self.behind[:, None]
            self.chases = best(variant, np.where(gap == 0, 1 - was, gap > 0))
            self.tied = best(variant, 1 - self.chases[None, SCORE])[0]
            return abs(self.tied - was)

        _settle(tie_break)
        self.first, self.second = np.zeros((2, most + 1, most + 1))
        for at in _diagonals(most):
            values = [self.first, self.second]
            _improve(variant, values, at, lambda at=at: [self.of_first(*at), self.of_second(*at)])

    def of_first(self, first, second):
        left, theirs = first[:, None] - SCORE, second[:, None]
        home = self.chases[(theirs - left).clip(0)]
        return 1 - np.where(left <= 0, home, self.second[left.clip(0), theirs])

    def of_second(self, first, second):
        left = second[:, None] - SCORE
        return np.where(left <= 0, 1, 1 - self.first[first[:, None], left.clip(0)])


def pot_round(variant, pot, tied, scoreless):
    """The payoffs of the first player, and of the second by score to beat, in a zero-sum round.

    A win is worth half the pot. `tied` and `scoreless` are what those ends are worth to the first.
    """
    second = np.sign(SCORE - SCORE[:, None]) * pot / 2 - tied * np.identity(len(SCORE))
    # A hand that cannot reach the score to beat has lost, and no score is one to beat.
    second[0, 0] = -scoreless
    return -best(variant, second), second


def worth_to_the_first(variant, payoffs):
    return best(variant, payoffs[0][None])[0]


def carry_over(variant, pot):
    """Until the pot is won. Each tie adds two antes, and the same player starts again."""
    tied = 0
    for later_pot in range(pot + 24, pot, -2):
        tied = worth_to_the_first(variant, pot_round(variant, later_pot, tied, tied))
    return pot_round(variant, pot, tied, tied)


def roll_off(variant, rolling_off):
    """For a pot of two antes. No score at all is a push, unless this is the roll-off itself."""
    tied = 0
    for _ in range(12):
        tied = worth_to_the_first(variant, pot_round(variant, 2, tied, tied))
    return pot_round(variant, 2, tied, tied if rolling_off else 0)


def choices(variant, ranks):
    """For every position in turn, the tray that this play's keep leads to."""
    layers = (layer.leads_to for layer in trays(variant).layers)
    return np.concatenate(
        [np.take_along_axis(to, ranks[to].argmax(0)[None], 0).ravel() for to in layers]
    )
