"""The main bet against the dealer. The dealer's game settles it, and the coach solves it."""

from fractions import Fraction

from tables.rules.hand import NO_QUALI, PERFECT
from tables.rules.values import Chips

MAIN_BETS = range(10, 501, 10)
USUAL_BET: Chips = 50
MAIN_PAYS = Fraction(1)
PERFECT_PAYS = Fraction(3, 2)


def main_gain(stake: Chips, player: int, dealer: int) -> Chips:
    """The winnings, 0 for a stake returned, or minus the stake."""
    if player == PERFECT:
        return int(stake * PERFECT_PAYS)
    if player == dealer == NO_QUALI:
        return 0
    return int(stake * MAIN_PAYS) if player > dealer else -stake
