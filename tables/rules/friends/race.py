"""The race: every score goes on the sheet, until somebody reaches the target."""

from tables.rules.friends import ending, turns
from tables.rules.friends.events import RaceRoundBegan
from tables.rules.friends.state import BetweenRounds, FriendsTable, Round
from tables.rules.occasion import Occasion
from tables.rules.seating.readiness import enough_players
from tables.rules.values import SeatId


def begin(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    tied = [seat for seat in table.seating.playing if seat.id in table.tied_for_it]
    occasion.tell(RaceRoundBegan(table.round_number + 1, tuple(seat.who for seat in tied)))
    among = {seat.id for seat in tied or table.seating.playing}
    return turns.deal(table, among).but(sheet=(*table.sheet, {}))


def go_on(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    """Write down a hand that has ended, and see whether that ends the round or the race."""
    if isinstance(round_ := table.phase, Round):
        table = _write_down(table, round_)
        leaders = _past_the_post(table)
        if round_.current and (table.options.equal_turns or not leaders):
            return table
        occasion.tell(turns.record(table, round_))
        playing = {seat.id for seat in table.seating.playing}
        # Those who tied and have all gone away share it, so that the others need not wait.
        if len(leaders) == 1 or (leaders and not leaders & playing):
            return ending.finish(table, leaders, occasion)
        table = table.but(phase=BetweenRounds(round_), tied_for_it=leaders)
    if isinstance(table.phase, BetweenRounds) and (
        table.tied_for_it or (enough_players(table.seating) and not table.seating.paused)
    ):
        return begin(table, occasion)
    return table


def _write_down(table: FriendsTable, round_: Round) -> FriendsTable:
    """A score stays on the sheet even if its player then leaves."""
    *earlier, row = table.sheet
    ended = {turn.seat: turn.score for turn in round_.turns if turn.over}
    return table.but(sheet=(*earlier, ended | row))


def _past_the_post(table: FriendsTable) -> frozenset[SeatId]:
    """The seated players with the highest total, once that has reached the target."""
    totals = {seat: table.points(seat) for seat in table.seating.order}
    best = max(table.options.target, *totals.values())
    return frozenset(seat for seat, total in totals.items() if total == best)
