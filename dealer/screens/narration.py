"""Log lines for the dealer games' own events, and cues for a few of them."""

from dealer.rules import messages
from dealer.rules.bets import Bet
from dealer.rules.state import DEALER
from dealer.screens.words import bet_on, side_bets
from tables.language.current import gettext as _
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
            return line(words.fill(_("<b>Round {number}.</b>"), number=number), sound="chips")
        case messages.Staked(who, bets) if bets.sides:
            yours = _("<b>You</b> bet <b>{main}</b>, and {side} on the side: {bets}.")
            theirs = _("{name} bets <b>{main}</b>, and {side} on the side: {bets}.")
            side = bets.total - bets.main
            return line_about(
                who, me, yours, theirs, main=bets.main, side=side, bets=side_bets(bets)
            )
        case messages.Staked(who, bets):
            return line_about(
                who,
                me,
                _("<b>You</b> bet <b>{main}</b>."),
                _("{name} bets <b>{main}</b>."),
                main=bets.main,
            )
        case messages.CouldNotCover(who):
            return line_about(
                who,
                me,
                _("<b>You</b> cannot cover your bets, and watch."),
                _("{name} cannot cover their bets, and watches."),
            )
        case messages.PlayedFor(who):
            return line_about(
                who, me, _("The table moves for <b>you</b>."), _("The table moves for {name}.")
            )
        case messages.Settled():
            return _settled(event, me)
        case messages.ToppedUp(who, chips):
            return line_about(
                who,
                me,
                _("<b>You</b> add {chips} chips."),
                _("{name} adds {chips} chips."),
                chips=chips,
                sound="chips",
            )
    return None


def _settled(event: messages.Settled, me: SeatId | None) -> Fragment:
    sound: Sound = ""
    if event.gain > 0:
        told = (
            _("<b>You</b> win <b>{chips}</b> on {bet}."),
            _("{name} wins <b>{chips}</b> on {bet}."),
        )
        sound = "win" if event.bet is Bet.MAIN else "chips"
    elif event.gain == 0:
        told = _("<b>You</b> get {chips} back on {bet}."), _("{name} gets {chips} back on {bet}.")
        sound = "chips"
    elif event.ending == "forfeited":
        told = _("<b>You</b> forfeit {chips} on {bet}."), _("{name} forfeits {chips} on {bet}.")
    else:
        told = _("<b>You</b> lose {chips} on {bet}."), _("{name} loses {chips} on {bet}.")
    chips, heard = abs(event.gain) or event.stake, me in (event.who.seat, None)
    return line_about(
        event.who, me, *told, sound if heard else "", chips=chips, bet=bet_on(event.bet)
    )
