"""A round, from the antes to the pot being won or pushed."""

from tables.rules import moves
from tables.rules.hand import Hand
from tables.rules.occasion import Occasion
from tables.rules.pot import chips
from tables.rules.pot.events import PotWon, Pushed, RoundBegan, TimedOut, TurnBegan
from tables.rules.pot.state import BetweenRounds, PotTable, Round, Turn
from tables.rules.seating.readiness import AWAY_AFTER, clear_ready, sit_out
from tables.rules.values import Refused, SeatId


def begin(table: PotTable, number: int, occasion: Occasion) -> PotTable:
    seating, ante = table.seating, table.options.ante
    order = seating.round_from(table.starter, among={seat.id for seat in seating.playing})
    began = RoundBegan(number, ante, pot=table.pot + ante * len(order))
    table = chips.stake(table, dict.fromkeys(order, ante), began, occasion)
    occasion.tell(TurnBegan(seating.who(order[0])))
    turns = tuple(Turn(seat, Hand(table.options.variant)) for seat in order)
    return table.but(
        seating=clear_ready(seating),
        phase=Round(number, turns, move_by=occasion.now + AWAY_AFTER),
        round_id=table.round_id + 1,
        starter=order[0],
    )


def play(table: PotTable, move: moves.Move, occasion: Occasion) -> PotTable:
    seat, round_ = table.seating.seat_of(occasion.sender), table.phase
    if not isinstance(round_, Round):
        raise Refused("No round is being played.")
    turn = round_.current
    if turn is None or turn.seat != seat.id:
        raise Refused("It is not your turn.")
    terms = moves.Terms(table.round_id, seat.who, round_.to_beat, table.options.tops_or_bottoms)
    played = turn.but(hand=moves.play(turn.hand, move, terms, occasion))
    moved = round_.with_turn(played).but(move_by=occasion.now + AWAY_AFTER)
    return _go_on(table, round_, moved, occasion)


def time_out(table: PotTable, round_: Round, occasion: Occasion) -> PotTable:
    turn = round_.current
    if turn is None or not occasion.is_past(round_.move_by):
        return table
    occasion.tell(TimedOut(table.seating.who(turn.seat)))
    table = table.but(seating=sit_out(table.seating, turn.seat, occasion))
    return _go_on(table, round_, round_.with_turn(turn.but(lost="away")), occasion)


def drop_leavers(table: PotTable, round_: Round, occasion: Occasion) -> PotTable:
    seated = table.seating.order
    turns = tuple(turn if turn.seat in seated else turn.but(lost="left") for turn in round_.turns)
    return _go_on(table, round_, round_.but(turns=turns), occasion)


def _go_on(table: PotTable, before: Round, round_: Round, occasion: Occasion) -> PotTable:
    """End the round if it is decided, or else start the next turn if one has just ended."""
    if len(round_.still_in) == 1:
        return _win(table, round_, round_.still_in[0], occasion)
    turn = round_.current
    if turn is None:
        if len(round_.leaders) == 1:
            return _win(table, round_, round_.leaders[0], occasion)
        return _push(table, round_, occasion)
    if before.current is not None and before.current.seat != turn.seat:
        occasion.tell(TurnBegan(table.seating.who(turn.seat)))
        round_ = round_.but(move_by=occasion.now + AWAY_AFTER)
    return table.but(phase=round_)


def _win(table: PotTable, round_: Round, winner: SeatId, occasion: Occasion) -> PotTable:
    paid = chips.award(table, winner, PotWon(table.seating.who(winner), table.pot), occasion)
    return paid.but(phase=BetweenRounds(round_, winner, won=table.pot), starter=winner)


def _push(table: PotTable, round_: Round, occasion: Occasion) -> PotTable:
    antes = dict.fromkeys(round_.still_in, table.options.ante)
    pushed = Pushed(round_.to_beat, carried=table.pot - sum(antes.values()))
    table = chips.give_back(table, antes, pushed, occasion)
    return table.but(phase=BetweenRounds(round_, winner=None, won=0))
