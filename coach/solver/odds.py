"""The figures of a fresh hand, and those behind the rules of thumb."""

from fractions import Fraction

from cachetools.func import lru_cache

from coach.solver.goals import Chase, best_play, outlook, win_against
from coach.solver.trays import rolls, trays
from tables.rules.hand import DICE, PERFECT, Variant
from tables.rules.values import Value

HIGH_SCORES = range(18, PERFECT + 1)
"""The scores to beat that practice offers."""


class Odds(Value, frozen=True):
    """A fresh hand: played for the average, and played against each score to beat."""

    average: Fraction
    qualify: Fraction
    chasing: dict[int, Chase]


class Openings(Value, frozen=True):
    """How chasing a score changes the first keep. The counts are of distinct opening rolls."""

    rolls: int
    played_differently: int
    """The rolls on which the best keep for the average would cost Win."""
    chance: Fraction = Fraction(0)
    """How often an opening roll is one of those. Distinct rolls are not equally likely."""


def odds(variant: Variant = Variant.ONE_FOUR, scores: range = HIGH_SCORES) -> Odds:
    fresh = outlook((), variant, None)
    chasing = {score: chase for score in scores if (chase := outlook((), variant, score).chase)}
    return Odds(fresh.average, fresh.qualify, chasing)


def win_given_up(to_beat: int, variant: Variant = Variant.ONE_FOUR) -> Fraction:
    """The Win that a fresh hand loses by playing for the average instead of chasing."""
    win_for_average = best_play(variant, None).expected(win_against(to_beat))
    return outlook((), variant, to_beat).worth - win_for_average


@lru_cache(maxsize=None)
def openings(to_beat: int, variant: Variant = Variant.ONE_FOUR) -> Openings:
    different, ways = [], trays(variant).layers[-1].ways
    for roll in (first := rolls(DICE)):
        chasing, usual = (best_play(variant, goal).best((), roll) for goal in (to_beat, None))
        wins = [outlook(keep, variant, to_beat).worth for keep in (chasing, usual)]
        different.append(wins[0] > wins[1])
    return Openings(len(first), sum(different), Fraction(int(ways @ different), int(ways.sum())))


def worth_rolled_again(dice: int, variant: Variant = Variant.ONE_FOUR) -> Fraction:
    """The expected points from rerolling a die among `dice` (1 to 4), with both qualifiers in."""
    kept = variant.qualifiers + (6,) * (DICE - len(variant.qualifiers) - dice)
    return outlook(kept, variant, None).average - outlook((*kept, 6), variant, None).average + 6
