"""The bets, when each wins, and what each pays."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction

from tables.rules.hand import NO_QUALI
from tables.rules.main_bet import MAIN_PAYS, USUAL_BET
from tables.rules.values import Chips, Faces, Value

SIDE_STAKE: Chips = 50


class Bet(StrEnum):
    MAIN = "beat_the_dealer"
    ODD = "odd"
    EVEN = "even"
    TWO_PAIR = "two_pair"
    TWENTY_ONE = "twenty_one"
    DEALER_NO_QUALI = "dealer_no_quali"


FIRST_ROLL_BETS = (Bet.ODD, Bet.EVEN, Bet.TWO_PAIR, Bet.TWENTY_ONE)

PAYS = {
    Bet.MAIN: MAIN_PAYS,
    Bet.ODD: Fraction(9, 10),
    Bet.EVEN: Fraction(9, 10),
    Bet.TWO_PAIR: Fraction(2, 3),
    Bet.TWENTY_ONE: Fraction(9),
    Bet.DEALER_NO_QUALI: Fraction(6),
}


class Bets(Value, frozen=True):
    """A player's chosen bets, which persist from hand to hand."""

    main: Chips = USUAL_BET
    sides: frozenset[Bet] = frozenset()

    @property
    def stakes(self) -> dict[Bet, Chips]:
        return {Bet.MAIN: self.main} | {bet: SIDE_STAKE for bet in Bet if bet in self.sides}

    @property
    def total(self) -> Chips:
        return sum(self.stakes.values())


# Each of these gives the player's gain: the winnings, 0 for a stake returned, or minus the stake.


def first_roll_gain(bet: Bet, roll: Faces) -> Chips:
    wins = {
        Bet.ODD: sum(roll) % 2 == 1,
        Bet.EVEN: sum(roll) % 2 == 0,
        Bet.TWO_PAIR: sum(count >= 2 for count in Counter(roll).values()) >= 2,
        Bet.TWENTY_ONE: sum(roll) == 21,
    }
    return _gain(bet, SIDE_STAKE, wins[bet])


def no_quali_gain(dealer: int) -> Chips:
    return _gain(Bet.DEALER_NO_QUALI, SIDE_STAKE, won=dealer == NO_QUALI)


def _gain(bet: Bet, stake: Chips, won: bool) -> Chips:
    """Winnings are rounded down to whole chips."""
    return int(stake * PAYS[bet]) if won else -stake
