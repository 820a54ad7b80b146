"""What the bets are called, what they pay, and how they went."""

from fractions import Fraction

from dealer.rules.bets import Bet, Bets
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.main_bet import MAIN_BETS
from tables.rules.values import Chips
from tables.screens.seats import Tag


def odds(pays: Fraction) -> str:
    # Translators: What a bet pays, such as "3 to 2".
    return _("{win} to {stake}").format(win=pays.numerator, stake=pays.denominator)


def bet_on(bet: Bet) -> str:
    # Translators: It stands for a {bet}, as in "You win 20 on {bet}."
    return _("the main bet") if bet is Bet.MAIN else name_of(bet)


def side_bets(bets: Bets) -> str:
    return formats.series(name_of(bet) for bet in Bet if bet in bets.sides)


def outcome(gain: Chips, level: str = "") -> Tag:
    if not gain:
        # Translators: The bet is returned.
        return Tag(level or _("Stake back"), "level")
    # Translators: {chips} has its plus or minus sign, here and in "Lost".
    text, style = (_("Won {chips}"), "good") if gain > 0 else (_("Lost {chips}"), "lost")
    return Tag(text.format(chips=formats.signed(gain)), style)


def name_of(bet: Bet) -> str:
    return {
        Bet.MAIN: pgettext("bet", "Beat the dealer"),
        Bet.ODD: pgettext("bet", "Odd"),
        Bet.EVEN: pgettext("bet", "Even"),
        Bet.TWO_PAIR: pgettext("bet", "Two pair"),
        Bet.TWENTY_ONE: "21",
        Bet.DEALER_NO_QUALI: pgettext("bet", "Dealer no quali"),
    }[bet]


def wins_when(bet: Bet) -> str:
    return {
        Bet.MAIN: _("You score more than the dealer"),
        Bet.ODD: _("Your first roll adds up to an odd number"),
        Bet.EVEN: _("Your first roll adds up to an even number"),
        Bet.TWO_PAIR: _("Two different faces each show twice or more in your first roll"),
        Bet.TWENTY_ONE: _("Your first roll adds up to exactly 21"),
        Bet.DEALER_NO_QUALI: _("The dealer ends without a 1 or without a 4"),
    }[bet]


def limits() -> str:
    return _("Bets {least} to {most}").format(least=MAIN_BETS[0], most=MAIN_BETS[-1])
