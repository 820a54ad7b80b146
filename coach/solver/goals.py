"""What the coach plays for, and the figures that its play leads to."""

from fractions import Fraction
from functools import cache

from cachetools.func import lru_cache

from coach.solver.core import Payoff, Solution, solve
from coach.solver.trays import tray_number, trays
from tables.rules.hand import DICE, NO_QUALI, PERFECT, Variant
from tables.rules.values import Faces, Value

SCORES_TO_BEAT = range(DICE - len(Variant.ONE_FOUR.qualifiers), PERFECT + 1)


class Chase(Value, frozen=True):
    """The chances against a score to beat."""

    beat: Fraction
    tie: Fraction
    win: Fraction


class Outlook(Value, frozen=True):
    """How a hand ends under the coach's play, going on to its last die even if it is cooked."""

    average: Fraction
    qualify: Fraction
    chase: Chase | None

    @property
    def worth(self) -> Fraction:
        """The figure that the coach maximises: Win when chasing, otherwise Average."""
        return self.chase.win if self.chase else self.average


def own_score(score: int) -> int:
    return score


def win_against(to_beat: int) -> Payoff:
    """A beat is a whole win, and a tie is half of one."""
    return lambda score: Fraction(1, 2) if score == to_beat else int(score > to_beat)


def points_up_to(needs: int) -> Payoff:
    """The payoff in a race that a score of `needs` wins: points above it count for nothing."""
    return lambda score: min(score, needs)


@lru_cache(maxsize=None)
def best_play(variant: Variant, to_beat: int | None) -> Solution:
    """The coach's play."""
    if to_beat is None:
        return solve(variant, own_score)
    return solve(variant, win_against(to_beat), own_score, stop_above=to_beat)


def outlook(kept: Faces, variant: Variant, to_beat: int | None) -> Outlook:
    """The figures with these dice kept and the others still to roll."""
    return outlook_of_tray(tray_number(kept, variant), variant, to_beat)


@cache
def outlook_of_tray(tray: int, variant: Variant, to_beat: int | None) -> Outlook:
    return outlook_of(best_play(variant, to_beat), trays(variant).examples[tray], to_beat)


def outlook_of(play: Solution, kept: Faces, to_beat: int | None) -> Outlook:
    chase = None
    if to_beat is not None:
        chase = Chase(
            beat=play.expected(lambda score: score > to_beat, kept),
            tie=play.expected(lambda score: score == to_beat, kept),
            win=play.expected(win_against(to_beat), kept),
        )
    qualify = play.expected(lambda score: score != NO_QUALI, kept)
    return Outlook(play.expected(own_score, kept), qualify, chase)
