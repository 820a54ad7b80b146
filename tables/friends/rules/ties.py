"""Applies the house rule for ties to a pot that has no single winner."""

from tables.friends.rules import chips, turns
from tables.friends.rules.events import CarriedOver, PotSplit, Pushed, RollOffBegan
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, Turn
from tables.rules.context import MoveContext
from tables.rules.hand import Hand
from tables.rules.values import SeatId


def still_tied(round_: Round) -> tuple[SeatId, ...]:
    """The seats tied for the pot. In a scoreless roll-off, all that did not time out or leave."""
    if round_.leaders or not round_.roll_off:
        return round_.leaders
    return tuple(turn.seat for turn in round_.turns if not turn.lost)


def settle(table: FriendsTable, round_: Round, context: MoveContext) -> FriendsTable:
    if not round_.still_in:
        # All who were in it left together, with one phone.
        return _carry_over(table, round_, context)
    match table.options.tie, still_tied(round_):
        case "carry-over", _:
            return _carry_over(table, round_, context)
        case "roll-off", () if round_.roll_off:
            # All the tied players are away. They split the pot, so that the others need not wait.
            return _split(table, round_, round_.still_in, context)
        case "roll-off", tied if tied:
            return _roll_off(table, round_, tied, context)
        case "split", tied if tied:
            return _split(table, round_, tied, context)
    return _push(table, round_, context)


def _push(table: FriendsTable, round_: Round, context: MoveContext) -> FriendsTable:
    antes = dict.fromkeys(round_.still_in, table.options.ante)
    pushed = Pushed(round_.to_beat, carried=table.pot - sum(antes.values()))
    repaid = chips.give_back(table, antes, pushed, context)
    context.emit(turns.record(repaid, round_).but(pot=table.pot))
    return repaid.but(phase=BetweenRounds(round_))


def _carry_over(table: FriendsTable, round_: Round, context: MoveContext) -> FriendsTable:
    context.emit(CarriedOver(round_.to_beat, table.pot))
    context.emit(turns.record(table, round_).but(pot=table.pot, stays="carry-over"))
    return table.but(phase=BetweenRounds(round_), carried=table.carried + 1)


def _roll_off(
    table: FriendsTable, round_: Round, tied: tuple[SeatId, ...], context: MoveContext
) -> FriendsTable:
    context.emit(turns.record(table, round_).but(pot=table.pot, stays="roll-off"))
    context.emit(RollOffBegan(tuple(map(table.seating.who, tied)), round_.to_beat))
    again = Round(
        round_.number,
        tuple(Turn(seat, Hand(table.options.variant)) for seat in tied),
        roll_off=round_.roll_off + 1,
        out=(*(turn for turn in round_.turns if turn.seat not in tied), *round_.out),
    )
    # The round id seeds the dice, so a roll-off needs a new id to get different rolls.
    return table.but(phase=again, round_id=table.round_id + 1)


def _split(
    table: FriendsTable, round_: Round, among: tuple[SeatId, ...], context: MoveContext
) -> FriendsTable:
    each, odd = divmod(table.pot, len(among))
    shares = {seat: each + (place < odd) for place, seat in enumerate(among)}
    split = PotSplit(tuple(map(table.seating.who, among)), table.pot)
    paid = chips.share_out(table, shares, split, context)
    context.emit(turns.record(paid, round_).but(pot=table.pot, shares=shares))
    return paid.but(phase=BetweenRounds(round_, won=table.pot, shares=shares), starter=among[0])
