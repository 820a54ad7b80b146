"""How the dealer plays, and so what a hand against the dealer is worth."""

from fractions import Fraction

from cachetools.func import lru_cache

from coach.solver.core import Solution, solve
from coach.solver.goals import own_score
from tables.rules.hand import Variant
from tables.rules.main_bet import USUAL_BET, main_gain

STANDS_ON = 20


@lru_cache(maxsize=None)
def dealers_play() -> Solution:
    """The dealer plays to make STANDS_ON or more, whatever the player scored."""
    return solve(Variant.ONE_FOUR, lambda score: score >= STANDS_ON, own_score)


@lru_cache(maxsize=None)
def main_bet_worth(score: int) -> Fraction:
    """What a hand that ends on this score gains for each chip bet, before the dealer plays."""
    # No main bet's winnings are ever rounded, so any stake gives the same answer.
    return dealers_play().expected(lambda dealer: main_gain(USUAL_BET, score, dealer)) / USUAL_BET
