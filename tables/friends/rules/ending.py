"""The end of a game: the standings, and playing again."""

from tables.friends.rules import chips, turns
from tables.friends.rules.events import AntesReturned, GameEnded, LastRoundCalled
from tables.friends.rules.state import (
    BetweenRounds,
    FriendsTable,
    Round,
    Standing,
    Standings,
    WaitingRoom,
)
from tables.rules.context import MoveContext
from tables.rules.seating.readiness import clear_ready, come_back
from tables.rules.seating.state import Seating
from tables.rules.values import Refused, SeatId, Seconds

LAST_RESULT_LASTS: Seconds = 6


def ends_at_once(table: FriendsTable) -> bool:
    """A round with antes in its pot is played out first. Nothing is at stake in a race."""
    return table.options.race or not table.in_play


def end_game(table: FriendsTable, context: MoveContext) -> FriendsTable:
    host = table.seating.require_host(context.sender)
    if isinstance(table.phase, WaitingRoom):
        raise Refused("There is no game to end.")
    if not ends_at_once(table):
        if not table.last_round:
            context.emit(LastRoundCalled(host.who))
        return table.but(last_round=True)
    if isinstance(table.phase, Round):
        context.emit(turns.record(table, table.phase))
    return _end(table, context)


def show_last_result(table: FriendsTable, context: MoveContext) -> FriendsTable:
    ends_at = None if table.options.real_dice else context.now + LAST_RESULT_LASTS
    return table.but(phase=table.phase.but(last=True, ends_at=ends_at))


def ends_at(table: FriendsTable) -> Seconds | None:
    return table.phase.ends_at if isinstance(table.phase, BetweenRounds) else None


def tick(table: FriendsTable, context: MoveContext) -> FriendsTable:
    return _end(table, context) if context.is_past(ends_at(table)) else table


def _end(table: FriendsTable, context: MoveContext) -> FriendsTable:
    table = empty_the_pot(table, context)
    if not table.options.race:
        return finish(table, leaders(table.totals), context)
    if isinstance(table.phase, BetweenRounds) and table.phase.winner:
        return finish(table, frozenset({table.phase.winner}), context)
    return finish(table, leaders_present(table.totals, table.seating), context, cut_short=True)


def leaders(totals: dict[SeatId, int]) -> frozenset[SeatId]:
    best = max(totals.values(), default=0)
    return frozenset(seat for seat, total in totals.items() if total == best > 0)


def leaders_present(totals: dict[SeatId, int], seating: Seating) -> frozenset[SeatId]:
    """A race is not won by somebody who has left it, unless everybody has."""
    seated = {seat: total for seat, total in totals.items() if seat in seating.order}
    return leaders(totals if seating.closed else seated)


def ranked(
    seating: Seating, totals: dict[SeatId, int], winners: frozenset[SeatId]
) -> tuple[Standing, ...]:
    best_first = sorted(totals, key=lambda seat: (seat not in winners, -totals[seat], seat))
    return tuple(Standing(seating.who(seat), totals[seat]) for seat in best_first)


def finish(
    table: FriendsTable,
    winners: frozenset[SeatId],
    context: MoveContext,
    *,
    cut_short: bool = False,
) -> FriendsTable:
    seating, race = table.seating, table.options.race
    totals = (dict.fromkeys(seating.order, 0) if race else {}) | table.totals
    unplayed = race and bool(table.sheet) and not table.sheet[-1]
    places = ranked(seating, totals, winners)
    standings = Standings(table.round_number - unplayed, places, race, winners, cut_short)
    return chips.square_up(table, GameEnded(standings), context).but(
        phase=WaitingRoom(standings, readers=frozenset(seat.id for seat in seating.people)),
        seating=clear_ready(seating).but(paused_at=None),
        sheet=(),
        tied_for_it=frozenset(),
        checkpoints=(),
        entered=None,
        last_round=False,
    )


def empty_the_pot(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """When a game stops, what is still in the pot goes back to those who put it in."""
    if not table.pot:
        return table
    return chips.give_back(table, table.stakes, AntesReturned(table.pot), context)


def play_again(table: FriendsTable, context: MoveContext) -> FriendsTable:
    seat, room = table.seating.seat_of(context.sender), table.phase
    if not isinstance(room, WaitingRoom):
        raise Refused("The game is not over.")
    readers = room.readers.difference(table.seating.held_by(seat.id))
    return table.but(
        phase=room.but(readers=readers), seating=come_back(table.seating, seat.id, context)
    )
