"""The house edge, worked out exactly from the policy and the payouts that the game runs."""

from fractions import Fraction
from functools import cache

from coach.solver import Solution, solve
from coach.trays import rolls
from dealer.rules import bets
from dealer.rules.bets import FIRST_ROLL_BETS, SIDE_STAKE, Bet
from dealer.rules.policy import dealers_play
from tables.rules.hand import DICE, Variant

STAKE = bets.Bets().main


def main_bet_worth(score: int) -> Fraction:
    """What a hand that ends on this score gains for each chip bet, before the dealer plays."""
    gain = dealers_play().expected(lambda dealer: bets.main_gain(STAKE, score, dealer))
    return gain / STAKE


@cache
def best_reply() -> Solution:
    return solve(Variant.ONE_FOUR, main_bet_worth)


@cache
def edges() -> dict[Bet, Fraction]:
    """The part of each stake that the house keeps in the long run."""
    return {
        Bet.MAIN: -best_reply().expected(main_bet_worth),
        **{bet: -_first_roll_worth(bet) for bet in FIRST_ROLL_BETS},
        Bet.DEALER_NO_QUALI: -dealers_play().expected(bets.no_quali_gain) / SIDE_STAKE,
    }


def _first_roll_worth(bet: Bet) -> Fraction:
    ways = rolls(DICE)
    gain = sum(count * bets.first_roll_gain(bet, roll) for roll, count in ways.items())
    return Fraction(gain, SIDE_STAKE * sum(ways.values()))
