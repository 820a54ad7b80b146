"""Log lines for the dealer games' own events, and cues for a few of them."""

from django.utils.html import format_html

from dealer.rules import messages
from dealer.rules.bets import Bet
from dealer.rules.state import DEALER
from dealer.screens.words import bet_on, side_bets
from tables.rules.hand import PERFECT
from tables.rules.moves import HandEnded
from tables.rules.values import Event, SeatId
from tables.screens import narration, words
from tables.screens.fragments import Fragment
from tables.screens.narration import Sound, line, line_about, narrate


def cue(event: Event, me: SeatId | None) -> Fragment | None:
    """Only the viewer's own 1·4·24 gets a hand's cue. A viewer without a seat sees any player's."""
    if isinstance(event, messages.CouldNotCover):
        return narration.news(event, me)
    if isinstance(event, HandEnded):
        celebrated = event.who != DEALER and me in (event.who.seat, None)
        if not (celebrated and event.hand.score == PERFECT):
            return None
    return narration.cue(event, me)


@narrate.register
def _dealer(event: messages.OWN_EVENTS, me: SeatId | None) -> Fragment | None:
    match event:
        case messages.RoundBegan(number):
            return line(format_html("<b>Round {}.</b>", number), sound="chips")
        case messages.Staked(who, bets):
            text = "[bet|bets] <b>{}</b>" + (", and {} on the side: {}." if bets.sides else ".")
            return line_about(who, me, text, bets.main, bets.total - bets.main, side_bets(bets))
        case messages.CouldNotCover(who):
            return line_about(who, me, "cannot cover [your|their] bets, and [watch|watches].")
        case messages.PlayedFor(who):
            return line(format_html("The table moves for {}.", words.name(who, me)), who)
        case messages.Settled():
            return _settled(event, me)
        case messages.ToppedUp(who, chips):
            return line_about(who, me, "[add|adds] {} chips.", f"{chips:,}", sound="chips")
    return None


def _settled(event: messages.Settled, me: SeatId | None) -> Fragment:
    sound: Sound = ""
    if event.gain > 0:
        text, sound = "[win|wins] <b>{}</b> on {}.", "win" if event.bet is Bet.MAIN else "chips"
    elif event.gain == 0:
        text, sound = "[get|gets] {} back on {}.", "chips"
    elif event.ending == "forfeited":
        text = "[forfeit|forfeits] {} on {}."
    else:
        text = "[lose|loses] {} on {}."
    chips, heard = abs(event.gain) or event.stake, me in (event.who.seat, None)
    return line_about(event.who, me, text, chips, bet_on(event.bet), sound=sound if heard else "")
