"""One hand after another round the table, for the pot and for the race alike."""

from collections.abc import Container

from tables.friends.rules.events import Result, RoundPlayed, TimedOut, TurnBegan
from tables.friends.rules.state import FriendsTable, Round, Turn
from tables.rules import bots, moves
from tables.rules.context import MoveContext
from tables.rules.hand import Hand
from tables.rules.seating.readiness import clear_ready, sit_out
from tables.rules.values import Refused, SeatId, Seconds


def deal(table: FriendsTable, among: Container[SeatId]) -> FriendsTable:
    """The next round, with a hand for each of these seats."""
    order = table.seating.round_from(table.starter, among)
    turns = tuple(Turn(seat, Hand(table.options.variant)) for seat in order)
    return table.but(
        seating=clear_ready(table.seating),
        phase=Round(table.round_number + 1, turns),
        round_id=table.round_id + 1,
    )


def play(table: FriendsTable, move: moves.Move, context: MoveContext) -> FriendsTable:
    seating = table.seating
    seating.seat_of(context.sender)
    if not isinstance(table.phase, Round):
        raise Refused("No round is being played.")
    turn = table.phase.current
    if turn is None or seating.owners[turn.seat] != context.sender:
        raise Refused("It is not your turn.")
    if table.options.real_dice:
        raise Refused("This game is played with real dice. Enter the score.")
    return _move(table, table.phase, turn, move, context)


def tick(table: FriendsTable, round_: Round, context: MoveContext) -> FriendsTable:
    """When a turn's time is up, a bot moves and a person loses the hand."""
    turn = round_.current
    if turn is None or not context.is_past(round_.move_by):
        return table
    who = table.seating.who(turn.seat)
    if who.bot:
        move = bots.move(who.bot, turn.hand, _terms(table, round_, turn))
        return _move(table, round_, turn, move, context)
    context.emit(TimedOut(who))
    return table.but(
        seating=sit_out(table.seating, turn.seat, context),
        phase=round_.with_turn(turn.but(lost="away")),
        keep_ready=table.keep_ready | {table.seating.holder(turn.seat): False},
    )


def drop_leavers(table: FriendsTable, round_: Round) -> FriendsTable:
    seated = table.seating.order
    turns = tuple(turn if turn.seat in seated else turn.but(lost="left") for turn in round_.turns)
    return table.but(phase=round_.but(turns=turns))


def announce_next_turn(
    before: FriendsTable, table: FriendsTable, context: MoveContext
) -> FriendsTable:
    """Announce the turn, and start its clock, if a command has passed it on."""
    was, turn = before.turn, table.turn
    if turn is None or (was and was.seat == turn.seat and before.round_id == table.round_id):
        return table
    context.emit(TurnBegan(table.seating.who(turn.seat)))
    return table.but(phase=table.phase.but(move_by=move_by(table, turn, context)))


def restart_clock(table: FriendsTable, holder: SeatId, context: MoveContext) -> FriendsTable:
    """Restart the turn's clock when its seat is claimed, so the new owner gets the full time."""
    turn = table.turn
    if turn is None or table.seating.holder(turn.seat) != holder:
        return table
    return table.but(phase=table.phase.but(move_by=move_by(table, turn, context)))


def settle_clock(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """Start or stop the turn's clock if the table has begun or ceased to be timed."""
    round_, turn = table.phase, table.turn
    if not (isinstance(round_, Round) and turn):
        return table
    due = move_by(table, turn, context)
    is_settled = (due is None) == (round_.move_by is None)
    return table if is_settled else table.but(phase=round_.but(move_by=due))


def move_by(table: FriendsTable, turn: Turn, context: MoveContext) -> Seconds | None:
    if table.seating.who(turn.seat).bot:
        after_lows_goes = table.round_number == 1 and turn.seat == table.starter
        pace = "relaxed" if after_lows_goes and not turn.hand.step else table.options.bots
        return context.now + bots.pause(pace, turn.hand)
    return None if table.seating.untimed else context.now + table.seating.away_after


def record(table: FriendsTable, round_: Round) -> RoundPlayed:
    who, totals = table.seating.who, table.totals
    results = (
        Result(who(turn.seat), turn.hand, turn.lost, totals.get(turn.seat, 0))
        for turn in round_.turns
    )
    return RoundPlayed(round_.number, tuple(results), roll_off=round_.roll_off)


def _move(
    table: FriendsTable, round_: Round, turn: Turn, move: moves.Move, context: MoveContext
) -> FriendsTable:
    hand = moves.play(turn.hand, move, _terms(table, round_, turn), context)
    moved = turn.but(hand=hand)
    return table.but(phase=round_.with_turn(moved).but(move_by=move_by(table, moved, context)))


def _terms(table: FriendsTable, round_: Round, turn: Turn) -> moves.Terms:
    options, who = table.options, table.seating.who(turn.seat)
    terms = moves.Terms(table.round_id, who, tops_or_bottoms=options.tops_or_bottoms)
    if options.race:
        race = _race(table, round_, turn.seat)
        return terms.but(played_for=race if race.rivals else None, needs=race.certain)
    contest = moves.Contest(
        options.ante,
        table.pot,
        players=len(round_.still_in),
        still_to_roll=sum(not other.over for other in round_.turns) - 1,
        tied=len(round_.leaders) > 1,
        leaders=len(round_.leaders),
        tie=options.tie,
        double_24=options.double_24,
        rolling_off=round_.roll_off > 0,
    )
    return terms.but(to_beat=round_.to_beat, played_for=contest)


def _race(table: FriendsTable, round_: Round, seat: SeatId) -> moves.Race:
    """Someone who will not roll again is a rival only if they have reached the target."""
    seating, options = table.seating, table.options
    needs = {other: options.target - table.points(other) for other in seating.order}
    later = [turn.seat for turn in round_.turns if not turn.over and turn.seat != seat]
    rolling = table.tied_for_it or {other.id for other in seating.playing}
    others = {other for other in seating.order if other in rolling or needs[other] <= 0}
    earlier = seating.round_from(table.starter, among=others - {seat, *later})
    rivals = tuple(needs[rival] for rival in (*later, *earlier))
    return moves.Race(needs[seat], rivals, len(later) if options.equal_turns else None)
