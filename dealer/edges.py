"""The house edge, worked out exactly from the policy and the payouts that the game runs."""

from collections import Counter
from fractions import Fraction
from math import factorial, prod

from cachetools.func import lru_cache

from coach.solver.core import Solution, solve
from coach.solver.dealer import STANDS_ON, dealers_play, main_bet_worth
from coach.solver.trays import FACES, rolls
from dealer.rules import bets
from dealer.rules.bets import FIRST_ROLL_BETS, SIDE_STAKE, Bet
from tables.rules.hand import DICE, NO_QUALI, Variant
from tables.rules.values import Faces


@lru_cache(maxsize=None)
def best_reply() -> Solution:
    """Perfect play against this dealer."""
    return solve(Variant.ONE_FOUR, main_bet_worth)


@lru_cache(maxsize=None)
def edges() -> dict[Bet, Fraction]:
    """The fraction of each stake that the house keeps in the long run."""
    return {
        Bet.MAIN: -best_reply().expected(main_bet_worth),
        **{bet: -_first_roll_expected_gain(bet) for bet in FIRST_ROLL_BETS},
        Bet.DEALER_NO_QUALI: -dealers_play().expected(bets.no_quali_gain) / SIDE_STAKE,
    }


def dealer_stands() -> Fraction:
    return dealers_play().expected(lambda score: score >= STANDS_ON)


def dealer_misses() -> Fraction:
    return dealers_play().expected(lambda score: score == NO_QUALI)


def _first_roll_expected_gain(bet: Bet) -> Fraction:
    gain = sum(_permutation_count(roll) * bets.first_roll_gain(bet, roll) for roll in rolls(DICE))
    return Fraction(gain, SIDE_STAKE * len(FACES) ** DICE)


def _permutation_count(roll: Faces) -> int:
    return factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))
