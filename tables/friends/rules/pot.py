"""A round of the pot game, from the antes to the payout."""

from tables.friends.rules import chips, ending, ties, turns
from tables.friends.rules.events import PaidDouble, PotWon, RoundBegan, ScoreToBeatFell
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round
from tables.rules.context import MoveContext
from tables.rules.hand import PERFECT
from tables.rules.seating.readiness import why_not_start
from tables.rules.values import SeatId


def begin(table: FriendsTable, context: MoveContext) -> FriendsTable:
    playing, ante = {seat.id for seat in table.seating.playing}, table.options.ante
    order = table.seating.round_from(table.starter, among=playing)
    began = RoundBegan(table.round_number + 1, ante, pot=table.pot + ante * len(order))
    table = chips.stake(table, dict.fromkeys(order, ante), began, context)
    return turns.deal(table, playing).but(starter=order[0], entered=None)


def advance(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """End the round if it is decided, or begin the next if everyone is ready."""
    seating = table.seating
    match phase := table.phase:
        case Round(still_in=(_,)) | Round(current=None):
            return _end_if_last_round(_decide(table, phase, context), context)
        case BetweenRounds(last=True):
            return table
        case BetweenRounds(proposal=None) if seating.uses_ready and not seating.paused:
            return table if why_not_start(seating, table.stage) else begin(table, context)
    return table


def tell_if_lowered(table: FriendsTable, before: Round, context: MoveContext) -> FriendsTable:
    """Announce that a leaver lowered the score to beat, if there is still a hand to play."""
    now = table.phase
    if isinstance(now, Round) and now.current and now.still_in[1:] and now.to_beat < before.to_beat:
        context.emit(ScoreToBeatFell(now.to_beat))
    return table


def _decide(table: FriendsTable, round_: Round, context: MoveContext) -> FriendsTable:
    contenders = ties.still_tied(round_) if round_.still_in[1:] else round_.still_in
    if len(contenders) == 1:
        return _win(table, round_, contenders[0], context)
    return ties.settle(table, round_, context)


def _win(table: FriendsTable, round_: Round, winner: SeatId, context: MoveContext) -> FriendsTable:
    who, pot, ante = table.seating.who(winner), table.pot, table.options.ante
    table = chips.award(table, winner, PotWon(who, pot), context)
    doubled = table.options.double_24 and round_.to_beat == PERFECT and not round_.roll_off
    payers = [seat for seat in round_.still_in if doubled and seat != winner]
    if bonus := ante * len(payers):
        shares = dict.fromkeys(payers, -ante) | {winner: bonus}
        table = chips.share_out(table, shares, PaidDouble(who, ante), context)
    context.emit(turns.record(table, round_).but(winner=who, pot=pot, bonus=bonus))
    return table.but(phase=BetweenRounds(round_, winner, won=pot, bonus=bonus), starter=winner)


def _end_if_last_round(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """End the game if the host asked, or if its rounds are played and no pot has carried over."""
    played_out = 0 < table.options.length <= table.round_number and not table.carried
    if isinstance(table.phase, BetweenRounds) and (played_out or table.last_round):
        return ending.show_last_result(table, context)
    return table
