"""The felt's regions: the two hands, the printed rules, the bets and the dice area."""

from coach.solver.dealer import STANDS_ON
from dealer.rules.bets import PAYS, SIDE_STAKE, Bet
from dealer.rules.betting import why_locked
from dealer.rules.messages import SetSideBet
from dealer.rules.state import DEALER, DealerTable, Play
from dealer.rules.wallet import why_not_cover
from dealer.screens import words
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
from tables.rules.hand import NO_QUALI, PERFECT, Hand
from tables.rules.main_bet import MAIN_BETS, PERFECT_PAYS
from tables.rules.moves import HandEnded
from tables.rules.seating.state import COLOURS, Who
from tables.rules.values import SeatId
from tables.screens import hands, narration
from tables.screens.fragments import Fragment, Screen, fragment
from tables.screens.words import fill, sentences


def dealers_side(table: DealerTable, me: SeatId | None) -> Screen:
    return {
        "dealers-hand": _hand(_("Dealer"), table.round.dealer, _dealers_colour(table, me)),
        "dice": _dice_area(table, me),
    }


def players_side(table: DealerTable, who: Who) -> Screen:
    own, bets = table.play_of(who.seat), table.bets_of(who.seat)
    settled = own.gains.keys() - own.changed if own else ()
    outcomes = {bet: words.outcome(own.gains[bet]) for bet in settled if own}
    locked = bool(why_locked(table, who.seat))
    spots = {
        f"bet-{bet}": fragment(
            "dealer/spot",
            switch=SetSideBet(bet, on=bet not in bets.sides),
            name=words.name_of(bet),
            wins_when=words.wins_when(bet),
            pays=words.odds(PAYS[bet]),
            stake=SIDE_STAKE,
            outcome=outcomes.get(bet),
            locked=locked,
        )
        for bet in Bet
        if bet is not Bet.MAIN
    }
    return spots | {
        "my-hand": _hand(_("Your hand"), own.hand if own else Hand(), who.colour),
        "main-bet": fragment(
            "dealer/main_bet",
            chips=bets.main,
            steps=tuple(MAIN_BETS),
            outcome=outcomes.get(Bet.MAIN),
            locked=locked,
        ),
    }


def _hand(label: str, hand: Hand, colour: str) -> Fragment:
    result = (
        pgettext("the dealer, who cannot win", "Stops")
        if hand.cooked
        else narration.headline(hand)
        if hand.over
        else ""
    )
    tray = hands.tray(hand, colour, "live")
    return fragment("dealer/hand", label=label, result=result, scored=hand.score > 0, tray=tray)


def _dice_area(table: DealerTable, me: SeatId | None) -> Fragment:
    round_, own = table.round, table.play_of(me) if me else None
    if round_.dealers_turn and round_.dealer.roll:
        return hands.dice(round_.dealer, _dealers_colour(table, me), mine=False)
    if own and not own.over:
        return hands.dice(own.hand, table.seating.who(own.seat).colour, mine=True)
    if own and table.in_play:
        ended = HandEnded(table.seating.who(own.seat), own.hand, NO_QUALI)
        return _verdict(narration.headline(own.hand), narration.how_it_ended(ended, me))
    if own:
        return _result(table, own)
    if table.in_play:
        return _verdict(_("No more bets"), _why_watching(table, me) if me else "")
    if round_.dealer.over:
        return _verdict(_("Place your bets"), _how_the_dealer_ended(round_.dealer, NO_QUALI))
    return _verdict(_("Place your bets"), _("Keep a 1 and a 4, and outscore the dealer."))


def _why_watching(table: DealerTable, me: SeatId) -> str:
    purse = table.purses.get(me)
    return str(
        (purse and why_not_cover(table.bets_of(me), purse)) or _("You play from the next round.")
    )


def _dealers_colour(table: DealerTable, me: SeatId | None) -> str:
    """The dealer's dice land where the player's do, so they must be a different colour."""
    taken = me is not None and table.seating.who(me).colour == DEALER.colour
    return COLOURS[0] if taken else DEALER.colour


def _verdict(title: str, detail: str, style: str = "", dice: Fragment | None = None) -> Fragment:
    return fragment("dealer/verdict", title=title, detail=detail, style=style, dice=dice)


def _result(table: DealerTable, own: Play) -> Fragment:
    dealer, gain, main = table.round.dealer, own.gain, own.gains[Bet.MAIN]
    why = _why(own.hand, dealer)
    title = _("You win {chips}") if gain > 0 else _("You lose {chips}")
    if (gain > 0, gain < 0) != (main > 0, main < 0):
        # "You lose" over a hand that beat the dealer would read as a mistake.
        title = _("Up {chips} in all") if gain > 0 else _("Down {chips} in all")
        sides = _("Side\u00a0bets:\u00a0{chips}.").format(chips=formats.signed(gain - main))
        why = sentences(why, sides)
    title = title.format(chips=formats.number(abs(gain)))
    # The roll that stopped the dealer, of which nothing was kept.
    colour = _dealers_colour(table, own.seat)
    dice = (
        fragment("components/few_dice", faces=dealer.roll, colour=colour) if dealer.roll else None
    )
    return _verdict(
        title if gain else _("You break even"), why, "won" if gain > 0 else "lost", dice
    )


def _why(own: Hand, dealer: Hand) -> str:
    if own.score == PERFECT:
        return _("A 1·4·24 pays {odds}.").format(odds=words.odds(PERFECT_PAYS))
    if own.score == dealer.score:
        return (
            _("A tie on {score} goes to the dealer.").format(score=own.score)
            if own.score
            else _("Neither qualifies.")
        )
    if own.score == NO_QUALI:
        return _("The dealer’s {score} beats a no quali.").format(score=dealer.score)
    if dealer.score == NO_QUALI:
        return _how_the_dealer_ended(dealer, own.score)
    if own.score > dealer.score:
        return fill(
            _("Your <b>{best}</b> beats the dealer’s {score}."), best=own.score, score=dealer.score
        )
    return fill(
        _("The dealer’s <b>{best}</b> beats your {score}."), best=dealer.score, score=own.score
    )


def _how_the_dealer_ended(dealer: Hand, to_beat: int) -> str:
    return narration.how_it_ended(HandEnded(DEALER, dealer, to_beat), None)


@per_language()
def printed_rules() -> Fragment:
    return fragment(
        "dealer/print",
        stands_on=STANDS_ON,
        win=words.odds(PAYS[Bet.MAIN]),
        perfect=words.odds(PERFECT_PAYS),
    )
