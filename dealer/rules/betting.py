"""Before a round: setting bets, getting ready, and the start."""

from collections.abc import Iterable

from dealer.rules import rounds, wallet
from dealer.rules.bets import Bet, Bets
from dealer.rules.messages import CouldNotCover, SetBet, SetSideBet
from dealer.rules.state import DealerTable
from tables.rules.context import MoveContext, earliest
from tables.rules.main_bet import MAIN_BETS
from tables.rules.parsing import read_number
from tables.rules.seating.readiness import clear_ready, unready
from tables.rules.seating.state import Seat
from tables.rules.values import Refused, SeatId, Seconds, Translatable

STARTS_AFTER: Seconds = 20


def why_locked(table: DealerTable, seat: SeatId) -> Refused | None:
    playing = not table.round.over and table.play_of(seat)
    return Refused("Your bets stay as they are until this round is over.") if playing else None


def set_bets(table: DealerTable, command: SetBet | SetSideBet, context: MoveContext) -> DealerTable:
    seat = table.seating.seat_of(context.sender).id
    if reason := why_locked(table, seat):
        raise reason
    previous = table.bets_of(seat)
    bets = _changed(previous, command)
    # Only refuse an increase, so that unaffordable bets can be lowered one step at a time.
    reason = wallet.why_not_cover(bets, wallet.purse(table, seat, context))
    if reason and bets.total > previous.total:
        raise reason
    if bets == previous:
        return table
    if played := table.play_of(seat):
        spot = command.side if isinstance(command, SetSideBet) else Bet.MAIN
        table = table.with_play(played.but(changed=played.changed | {spot}))
    return table.but(bets=table.bets | {seat: bets})


def require_cover(table: DealerTable, context: MoveContext) -> Seat:
    seat = table.seating.seat_of(context.sender)
    if reason := _why_not_play(table, seat.id, context):
        raise reason
    return seat


def start_when_due(table: DealerTable, context: MoveContext) -> DealerTable:
    if table.in_play or table.seating.closed or not table.seating.uses_ready:
        return table
    ready = [seat for seat in table.seating.seats if seat.ready]
    if not unready(table.seating, table.stage) or context.is_past(table.starts_at):
        return _start(table, ready, context)
    starts_at = earliest(table.starts_at, context.now + STARTS_AFTER)
    return table.but(starts_at=starts_at if ready else None)


def _start(table: DealerTable, ready: Iterable[Seat], context: MoveContext) -> DealerTable:
    players = []
    for seat in ready:
        if _why_not_play(table, seat.id, context):
            context.emit(CouldNotCover(seat.who))
        else:
            players.append(seat.id)
    table = table.but(starts_at=None, seating=clear_ready(table.seating))
    return rounds.begin(table, players, context) if players else table


def _why_not_play(table: DealerTable, seat: SeatId, context: MoveContext) -> Refused | None:
    return wallet.why_not_cover(table.bets_of(seat), wallet.purse(table, seat, context))


def _changed(bets: Bets, command: SetBet | SetSideBet) -> Bets:
    if isinstance(command, SetBet):
        return bets.but(main=read_number(command.bet, MAIN_BETS, Translatable("The bet")))
    if command.side is Bet.MAIN:
        raise Refused("That is not a side bet.")
    return bets.but(
        sides=bets.sides | {command.side} if command.on else bets.sides - {command.side}
    )
