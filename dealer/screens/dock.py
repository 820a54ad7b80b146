"""Under the felt: what the table is waiting for, its clock, and the main button."""

from dealer.rules.bets import FIRST_ROLL_BETS
from dealer.rules.betting import STARTS_AFTER
from dealer.rules.messages import TopUp
from dealer.rules.rounds import MOVE_WITHIN
from dealer.rules.state import DealerTable, Play
from dealer.rules.wallet import TOP_UP, why_not_cover
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.main_bet import MAIN_BETS
from tables.rules.moves import Roll
from tables.rules.seating.readiness import unready
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId
from tables.screens import controls, hands, lessons, words
from tables.screens.fragments import Fragment


def action(table: DealerTable, me: Seat) -> Fragment:
    own = table.play_of(me.id)
    if own and not own.over:
        return hands.action(own.hand, table.round_id, me.id)
    if table.in_play and own is None:
        return controls.idle(_("You play next round"))
    if table.in_play:
        return controls.idle(
            _("The dealer plays") if table.round.dealers_turn else _("Hand played")
        )
    if table.purses[me.id].may_top_up and not me.ready:
        return controls.main_button(
            _("Add {chips} chips").format(chips=formats.number(TOP_UP)), TopUp()
        )
    if table.seating.solo:
        return controls.main_button(pgettext("button", "Roll"), Roll(table.round_id + 1, me.id, 0))
    return controls.ready_button(table.seating, me)


def clock(table: DealerTable, me: SeatId | None) -> Fragment:
    """The viewer's own clock, or else the one with the most time left."""
    if not table.in_play:
        return controls.clock(table.starts_at, STARTS_AFTER)
    running = {seat: play.move_by for seat, play in table.round.plays.items() if play.move_by}
    own = running.get(me) if me else None
    return controls.clock(own or max(running.values(), default=None), MOVE_WITHIN)


def waiting(table: DealerTable, me: SeatId | None) -> str:
    own = table.play_of(me) if me else None
    if own and not own.over:
        return _instruction(own, is_new=table.seating.seat(own.seat).newcomer_for > 0)
    if table.round.dealers_turn:
        return words.with_a_lead(_("The dealer’s turn."), _dealers_turn_note(own))
    if table.in_play:
        return _still_playing(table, me)
    return (me and _short_of_chips(table, me)) or _before_a_round(table, me)


def _instruction(own: Play, is_new: bool) -> str:
    headline = _("Your turn.")
    if own.missed:
        headline = _("The table moved for you.")
    elif own.hand.step == 1 and own.bets.sides.intersection(FIRST_ROLL_BETS):
        headline = _("That adds up to {total}.").format(total=sum(own.first_roll))
    elif is_new:
        return lessons.what_the_dice_mean(own.hand)
    return words.with_a_lead(headline, hands.instruction(own.hand))


def _still_playing(table: DealerTable, me: SeatId | None) -> str:
    playing = [seat for seat in table.seating.seats if table.has_hand_to_play(seat.id)]
    names = words.awaited([seat.who for seat in playing], me)
    if any(seat.online for seat in playing):
        return words.fill(_("Waiting for {names} to finish."), names=names)
    if playing[1:]:
        return words.fill(_("{names} are offline. The table will move for them."), names=names)
    return words.fill(_("{name} is offline. The table will move for them."), name=names)


def _dealers_turn_note(own: Play | None) -> str:
    if own is None or not own.open_stakes:
        return ""
    if score := own.hand.score:
        return _("You have {score}.").format(score=score)
    return _("If it misses too, your stake comes back.")


def _short_of_chips(table: DealerTable, me: SeatId) -> str | None:
    purse = table.purses[me]
    if purse.may_top_up:
        return words.fill(_("<b>You are out of chips.</b> The house will stake you."))
    if purse.chips < MAIN_BETS[0]:
        return _("Your last chips are in a bet at another table.")
    reason = why_not_cover(table.bets_of(me), purse)
    # Translators: "Them" is the player's bets.
    return words.fill("{} <b>{}</b>", reason, _("Lower them.")) if reason else None


def _before_a_round(table: DealerTable, me: SeatId | None) -> str:
    seats, late = table.seating.seats, unready(table.seating, table.stage)
    if me and not any(seat.ready for seat in seats):
        advice = _("Roll when you are ready.") if table.seating.solo else _("Tap Ready to play.")
        bets = words.fill(_("Your bets: <b>{total}</b>."), total=table.bets_of(me).total)
        return words.sentences(bets, advice)
    if any(seat.id == me for seat in late):
        return words.fill(_("<b>Tap Ready,</b> or the round starts without you."))
    names = words.awaited([seat.who for seat in late], me)
    return words.fill(
        _("{ready} of {count} ready. Waiting for {names}."),
        ready=len(seats) - len(late),
        count=len(seats),
        names=names,
    )
