"""The race: every score goes on the sheet, until somebody reaches the target."""

from tables.friends.rules import ending, turns
from tables.friends.rules.events import RaceRoundBegan
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, Turn
from tables.rules.context import MoveContext
from tables.rules.hand import Hand
from tables.rules.seating.readiness import enough_players
from tables.rules.values import SeatId


def begin(table: FriendsTable, context: MoveContext) -> FriendsTable:
    tied = [seat for seat in table.seating.playing if seat.id in table.tied_for_it]
    context.emit(RaceRoundBegan(table.round_number + 1, tuple(seat.who for seat in tied)))
    among = {seat.id for seat in tied or table.seating.playing}
    return turns.deal(table, among).but(sheet=(*table.sheet, {}))


def deal_in(table: FriendsTable) -> FriendsTable:
    """Give a player who was just added to a race a hand in the current round."""
    round_, seating = table.phase, table.seating
    if not (table.options.race and isinstance(round_, Round)) or table.tied_for_it:
        return table
    newcomer = seating.order[-1]
    if (earlier := round_.turn(newcomer)) and (earlier.hand.step or newcomer in table.sheet[-1]):
        return table
    others = [turn for turn in round_.turns if turn.seat != newcomer]
    begun = [turn for turn in others if turn.over or turn is round_.current]
    to_come = {turn.seat for turn in others if turn not in begun} | {newcomer}
    order = seating.round_from(table.starter, among=to_come)
    fresh = (Turn(seat, Hand(table.options.variant)) for seat in order)
    return table.but(phase=round_.but(turns=(*begun, *fresh)))


def advance(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """Record finished hands, and then end the round or the race if it is decided."""
    if isinstance(round_ := table.phase, Round):
        table = _record_scores(table, round_)
        leaders = _leaders_at_target(table)
        if round_.current and (table.options.equal_turns or not leaders):
            return table
        context.emit(turns.record(table, round_))
        playing = {seat.id for seat in table.seating.playing}
        # If all the tied leaders are away, they share the win, so that the others need not wait.
        if len(leaders) == 1 or (leaders and not leaders & playing):
            if table.options.real_dice:
                won = BetweenRounds(round_, winner=min(leaders))
                return ending.show_last_result(table.but(phase=won), context)
            return ending.finish(table, leaders, context)
        table = table.but(phase=BetweenRounds(round_), tied_for_it=leaders)
    if (
        isinstance(table.phase, BetweenRounds)
        and not table.phase.last
        and (table.tied_for_it or (enough_players(table.seating) and not table.seating.paused))
    ):
        return begin(table, context)
    return table


def _record_scores(table: FriendsTable, round_: Round) -> FriendsTable:
    """Add finished hands to the sheet. A score stays if its player leaves afterwards."""
    *earlier, row = table.sheet
    ended = {turn.seat: turn.score for turn in round_.turns if turn.over and turn.lost != "left"}
    return table.but(sheet=(*earlier, ended | row))


def _leaders_at_target(table: FriendsTable) -> frozenset[SeatId]:
    """The seated players with the highest total, once that has reached the target."""
    totals = {seat: table.points(seat) for seat in table.seating.order}
    best = max(table.options.target, *totals.values())
    return frozenset(seat for seat, total in totals.items() if total == best)
