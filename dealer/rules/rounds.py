"""A round: everyone's hand at once, then the dealer's, with each bet settled when it is decided."""

from collections.abc import Sequence

from coach.solver.dealer import dealers_play
from dealer.rules import wallet
from dealer.rules.bets import FIRST_ROLL_BETS, Bet, first_roll_gain, no_quali_gain
from dealer.rules.messages import Ending, PlayedFor, RoundBegan
from dealer.rules.state import DEALER, DealerTable, Play, Round
from tables.rules import at_once, bots, moves
from tables.rules.context import MoveContext
from tables.rules.hand import NO_QUALI, PERFECT, Hand, reach
from tables.rules.main_bet import main_gain
from tables.rules.values import Refused, SeatId, Seconds

MOVE_WITHIN: Seconds = 30
DEALERS_PACE: Seconds = 1.5


def begin(table: DealerTable, seats: Sequence[SeatId], context: MoveContext) -> DealerTable:
    context.emit(RoundBegan(table.round_id + 1))
    for seat in seats:
        wallet.stake(table, seat, context)
    plays = {seat: Play(seat, table.bets_of(seat), _move_by(table, context)) for seat in seats}
    return table.but(round=Round(plays), round_id=table.round_id + 1)


def play(table: DealerTable, move: moves.Move, context: MoveContext) -> DealerTable:
    own = table.play_of(table.seating.seat_of(context.sender).id)
    if own is None or own.over:
        raise Refused(at_once.NO_HAND)
    return _move(table, own.but(missed=0), move, context)


def play_for_the_late(table: DealerTable, context: MoveContext) -> DealerTable:
    for seat in table.round.plays:
        if context.is_past(table.round.plays[seat].move_by):
            table = _play_for(table, seat, context)
            while (
                table.has_hand_to_play(seat)
                and table.round.plays[seat].missed >= at_once.MISSES_ALLOWED
            ):
                table = _play_for(table, seat, context)
    return table


def drop_leavers(table: DealerTable, ending: Ending, context: MoveContext) -> DealerTable:
    """Remove players who have left from the round, and forfeit or refund their open bets."""
    for seat, own in table.round.plays.items():
        if table.in_play and seat not in table.seating.order and not own.left:
            stakes = own.open_stakes.items()
            gains = {bet: -stake if ending == "forfeited" else 0 for bet, stake in stakes}
            table = table.with_play(own.but(left=True, move_by=None))
            table = wallet.settle(table, seat, gains, context, ending)
    return table


def call_the_dealer(table: DealerTable, context: MoveContext) -> DealerTable:
    """Once every hand is over, start the dealer's turn, or end the round if it has no opponent."""
    round_, plays = table.round, table.round.plays.values()
    if round_.over or not all(own.over for own in plays):
        return table
    if all(own.left or (table.seating.solo and not own.open_stakes) for own in plays):
        return table.but(round=round_.but(dealer_moves_at=None, over=True))
    if round_.dealers_turn:
        return table
    return table.but(round=round_.but(dealer_moves_at=context.now + DEALERS_PACE))


def play_the_dealer(table: DealerTable, context: MoveContext) -> DealerTable:
    round_ = table.round
    if not context.is_past(round_.dealer_moves_at):
        return table
    terms = moves.Terms(table.round_id, DEALER)
    move = _dealers_move(round_.dealer, terms)
    # Omit the score to beat on the final keep, so that a losing hand is scored and not cooked.
    if not (isinstance(move, moves.Keep) and len(move.faces) == round_.dealer.loose):
        terms = terms.but(to_beat=_dealer_stops_below(table))
    hand = moves.play(round_.dealer, move, terms, context)
    if not hand.over:
        return table.but(round=round_.but(dealer=hand, dealer_moves_at=context.now + DEALERS_PACE))
    table = table.but(round=round_.but(dealer=hand, dealer_moves_at=None, over=True))
    for seat, own in round_.plays.items():
        if not own.open_stakes:
            continue
        gains = {
            Bet.MAIN: main_gain(own.bets.main, own.hand.score, hand.score),
            Bet.DEALER_NO_QUALI: no_quali_gain(hand.score),
        }
        table = wallet.settle(table, seat, gains, context)
    return table


def _dealer_stops_below(table: DealerTable) -> int:
    if not table.seating.solo:
        return NO_QUALI
    (own,) = table.round.plays.values()
    return NO_QUALI if Bet.DEALER_NO_QUALI in own.bets.sides else own.hand.score


def _play_for(table: DealerTable, seat: SeatId, context: MoveContext) -> DealerTable:
    late = table.round.plays[seat]
    terms = _terms(table, late)
    context.emit(PlayedFor(terms.who))
    late = late.but(hand=at_once.unattended(late.hand), missed=late.missed + 1)
    return _move(table, late, _dealers_move(late.hand, terms), context)


def _move(table: DealerTable, own: Play, move: moves.Move, context: MoveContext) -> DealerTable:
    terms = _terms(table, own)
    hand = moves.play(own.hand, move, terms, context)
    first_roll = own.first_roll or hand.roll
    gains = {bet: first_roll_gain(bet, first_roll) for bet in FIRST_ROLL_BETS}
    if hand.roll and reach(hand.kept + hand.roll, hand.variant) == PERFECT:
        keep_all = moves.Keep(terms.round, own.seat, hand.step, hand.roll)
        hand = moves.play(at_once.unattended(hand), keep_all, terms, context)
        gains[Bet.MAIN] = main_gain(own.bets.main, PERFECT, NO_QUALI)
    move_by = None if hand.over else _move_by(table, context)
    table = table.with_play(own.but(hand=hand, first_roll=first_roll, move_by=move_by))
    return wallet.settle(table, own.seat, gains, context)


def _terms(table: DealerTable, own: Play) -> moves.Terms:
    who = table.seating.who(own.seat)
    return moves.Terms(table.round_id, who, played_for=moves.Wager(own.bets.main))


def _move_by(table: DealerTable, context: MoveContext) -> Seconds | None:
    return None if table.seating.solo else context.now + MOVE_WITHIN


def _dealers_move(hand: Hand, terms: moves.Terms) -> moves.Move:
    return bots.next_move(hand, terms, lambda hand, _: dealers_play().best(hand.kept, hand.roll))
