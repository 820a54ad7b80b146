"""What the bets are called, what they pay, and how they went."""

from fractions import Fraction

from dealer.rules.bets import Bet, Bets
from tables.rules.main_bet import MAIN_BETS
from tables.rules.values import Chips
from tables.screens.seats import Tag

NAMES = {
    Bet.MAIN: "Beat the dealer",
    Bet.ODD: "Odd",
    Bet.EVEN: "Even",
    Bet.TWO_PAIR: "Two pair",
    Bet.TWENTY_ONE: "21",
    Bet.DEALER_NO_QUALI: "Dealer no quali",
}
WINS_WHEN = {
    Bet.MAIN: "You score more than the dealer",
    Bet.ODD: "Your first roll adds up to an odd number",
    Bet.EVEN: "Your first roll adds up to an even number",
    Bet.TWO_PAIR: "Two different faces each show twice or more in your first roll",
    Bet.TWENTY_ONE: "Your first roll adds up to exactly 21",
    Bet.DEALER_NO_QUALI: "The dealer ends without a 1 or without a 4",
}
LIMITS = f"Bets {MAIN_BETS[0]} to {MAIN_BETS[-1]}"


def odds(pays: Fraction) -> str:
    return f"{pays.numerator} to {pays.denominator}"


def bet_on(bet: Bet) -> str:
    return "the main bet" if bet is Bet.MAIN else NAMES[bet]


def side_bets(bets: Bets) -> str:
    return ", ".join(NAMES[bet] for bet in Bet if bet in bets.sides)


def outcome(gain: Chips, level: str = "Stake back") -> Tag:
    if gain > 0:
        return Tag(f"Won +{gain:,}", "good")
    return Tag(f"Lost −{-gain:,}", "lost") if gain else Tag(level, "level")
