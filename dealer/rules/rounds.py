"""A round: everyone's hand at once, then the dealer's, with each bet settled when it is decided."""

from collections.abc import Sequence

from dealer.rules import wallet
from dealer.rules.bets import FIRST_ROLL_BETS, Bet, first_roll_gain, main_gain, no_quali_gain
from dealer.rules.messages import PlayedFor
from dealer.rules.policy import dealers_move
from dealer.rules.state import DEALER, DealerTable, Play, Round
from tables.rules import moves
from tables.rules.hand import NO_QUALI, PERFECT, reach
from tables.rules.occasion import Occasion
from tables.rules.values import Refused, SeatId, Seconds

MOVE_WITHIN: Seconds = 30
MISSES_ALLOWED = 2
DEALERS_PACE: Seconds = 1.3


def begin(table: DealerTable, seats: Sequence[SeatId], occasion: Occasion) -> DealerTable:
    for seat in seats:
        wallet.stake(table, seat, occasion)
    plays = {seat: Play(seat, table.bets_of(seat), _move_by(table, occasion)) for seat in seats}
    return table.but(round=Round(plays), round_id=table.round_id + 1)


def play(table: DealerTable, move: moves.Move, occasion: Occasion) -> DealerTable:
    own = table.play_of(table.seating.seat_of(occasion.sender).id)
    if own is None or own.over:
        raise Refused("You have no hand to play.")
    return _move(table, own.but(missed=0), move, occasion)


def play_for_the_late(table: DealerTable, occasion: Occasion) -> DealerTable:
    for seat, late in table.round.plays.items():
        due = occasion.is_past(late.move_by)
        while due and not (late := table.round.plays[seat]).over:
            terms = _terms(table, seat)
            occasion.tell(PlayedFor(terms.who))
            late = late.but(missed=late.missed + 1)
            table = _move(table, late, dealers_move(late.hand, terms), occasion)
            due = late.missed >= MISSES_ALLOWED
    return table


def forfeit_leavers(table: DealerTable, occasion: Occasion) -> DealerTable:
    for seat, gone in table.round.plays.items():
        if seat not in table.seating.order and gone.open_stakes:
            lost = {bet: -stake for bet, stake in gone.open_stakes.items()}
            table = table.with_play(gone.but(left=True, move_by=None))
            table = wallet.settle(table, seat, lost, occasion)
    return table


def call_the_dealer(table: DealerTable, occasion: Occasion) -> DealerTable:
    """Once every hand is over. Alone, it does not play if nothing is left to settle."""
    round_ = table.round
    if round_.over or round_.dealer_moves_at or not all(p.over for p in round_.plays.values()):
        return table
    if table.seating.solo and not any(play.open_stakes for play in round_.plays.values()):
        return table.but(round=round_.but(over=True))
    return table.but(round=round_.but(dealer_moves_at=occasion.now + DEALERS_PACE))


def play_the_dealer(table: DealerTable, occasion: Occasion) -> DealerTable:
    round_ = table.round
    if not occasion.is_past(round_.dealer_moves_at):
        return table
    terms = moves.Terms(table.round_id, DEALER, to_beat=_dealer_stops_below(table))
    hand = moves.play(round_.dealer, dealers_move(round_.dealer, terms), terms, occasion)
    if not hand.over:
        return table.but(round=round_.but(dealer=hand, dealer_moves_at=occasion.now + DEALERS_PACE))
    table = table.but(round=round_.but(dealer=hand, dealer_moves_at=None, over=True))
    for seat, own in round_.plays.items():
        gains = {
            Bet.MAIN: main_gain(own.bets.main, own.hand.score, hand.score),
            Bet.DEALER_NO_QUALI: no_quali_gain(hand.score),
        }
        table = wallet.settle(table, seat, gains, occasion)
    return table


def _dealer_stops_below(table: DealerTable) -> int:
    if not table.seating.solo:
        return NO_QUALI
    (own,) = table.round.plays.values()
    return NO_QUALI if Bet.DEALER_NO_QUALI in own.bets.sides else own.hand.score


def _move(table: DealerTable, own: Play, move: moves.Move, occasion: Occasion) -> DealerTable:
    terms = _terms(table, own.seat)
    hand = moves.play(own.hand, move, terms, occasion)
    first_roll = own.first_roll or hand.roll
    gains = {bet: first_roll_gain(bet, first_roll) for bet in FIRST_ROLL_BETS}
    if hand.roll and reach(hand.kept + hand.roll, hand.variant) == PERFECT:
        all_of_it = moves.Keep(terms.round, own.seat, hand.step, hand.roll)
        hand = moves.play(hand, all_of_it, terms, occasion)
        gains[Bet.MAIN] = main_gain(own.bets.main, PERFECT, NO_QUALI)
    move_by = None if hand.over else _move_by(table, occasion)
    table = table.with_play(own.but(hand=hand, first_roll=first_roll, move_by=move_by))
    return wallet.settle(table, own.seat, gains, occasion)


def _terms(table: DealerTable, seat: SeatId) -> moves.Terms:
    return moves.Terms(table.round_id, table.seating.who(seat))


def _move_by(table: DealerTable, occasion: Occasion) -> Seconds | None:
    return None if table.seating.solo else occasion.now + MOVE_WITHIN
