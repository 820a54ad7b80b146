"""Under the felt: what the table is waiting for, its clock, and the main button."""

from django.utils.html import format_html

from dealer.rules.bets import FIRST_ROLL_BETS
from dealer.rules.betting import STARTS_AFTER
from dealer.rules.messages import TopUp
from dealer.rules.rounds import MOVE_WITHIN
from dealer.rules.state import DealerTable, Play
from dealer.rules.wallet import TOP_UP, why_not_cover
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
        return controls.idle("You play next round")
    if table.in_play:
        return controls.idle("The dealer plays" if table.round.dealers_turn else "Hand played")
    if table.purses[me.id].may_top_up and not me.ready:
        return controls.main_button(f"Add {TOP_UP:,} chips", TopUp())
    if table.seating.solo:
        return controls.main_button("Roll", Roll(table.round_id + 1, me.id, 0))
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
        return format_html("<b>{}</b> {}", "The dealer’s turn.", _dealers_turn_note(own))
    if table.in_play:
        return _still_playing(table, me)
    return (me and _short_of_chips(table, me)) or _before_a_round(table, me)


def _instruction(own: Play, is_new: bool) -> str:
    headline = "Your turn."
    if own.missed:
        headline = "The table moved for you."
    elif own.hand.step == 1 and own.bets.sides.intersection(FIRST_ROLL_BETS):
        headline = f"That adds up to {sum(own.first_roll)}."
    elif is_new:
        return lessons.what_the_dice_mean(own.hand)
    return format_html("<b>{}</b> {}", headline, hands.instruction(own.hand))


def _still_playing(table: DealerTable, me: SeatId | None) -> str:
    playing = [seat for seat in table.seating.seats if table.has_hand_to_play(seat.id)]
    names = words.names([seat.who for seat in playing], me)
    if any(seat.online for seat in playing):
        return format_html("Waiting for {} to finish.", names)
    verb = "are" if playing[1:] else "is"
    return format_html("{} {} offline. The table will move for them.", names, verb)


def _dealers_turn_note(own: Play | None) -> str:
    if own is None or not own.open_stakes:
        return ""
    if score := own.hand.score:
        return f"You have {score}."
    return "If it misses too, your stake comes back."


def _short_of_chips(table: DealerTable, me: SeatId) -> str | None:
    purse = table.purses[me]
    if purse.may_top_up:
        return format_html("<b>{}</b> The house will stake you.", "You are out of chips.")
    if purse.chips < MAIN_BETS[0]:
        return "Your last chips are in a bet at another table."
    reason = why_not_cover(table.bets_of(me), purse)
    return reason and format_html("{} <b>Lower them.</b>", reason)


def _before_a_round(table: DealerTable, me: SeatId | None) -> str:
    seats, late = table.seating.seats, unready(table.seating, table.stage)
    if me and not any(seat.ready for seat in seats):
        advice = "Roll when you are ready." if table.seating.solo else "Tap Ready to play."
        return format_html("Your bets: <b>{}</b>. {}", table.bets_of(me).total, advice)
    if any(seat.id == me for seat in late):
        return format_html("<b>{}</b> or the round starts without you.", "Tap Ready,")
    names = words.names([seat.who for seat in late], me)
    return format_html("{} of {} ready. Waiting for {}.", len(seats) - len(late), len(seats), names)
