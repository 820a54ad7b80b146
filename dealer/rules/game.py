"""The two dealer Games: a shared table, and a solo game that is a table with one seat."""

from dealer.rules import betting, rounds, wallet
from dealer.rules.messages import DEALER_COMMANDS, DEALER_EVENTS, Adjust, SetBet, SetSideBet, TopUp
from dealer.rules.state import DealerTable
from tables.rules.context import MoveContext, earliest
from tables.rules.ledger import Account, bets_account
from tables.rules.moves import Move, Roll
from tables.rules.seating import clocks, hosts
from tables.rules.seating.commands import Leave, React, Ready, Tick
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.decide import react
from tables.rules.seating.state import Kind, Seating
from tables.rules.values import Chips, Command, Refused, SeatId, Seconds


class DealerTableGame:
    name = "dealer_table"
    kind = Kind.WALK_IN
    state = DealerTable
    commands = DEALER_COMMANDS
    events = DEALER_EVENTS

    def start(self, seating: Seating, context: MoveContext) -> DealerTable:
        return _refresh_purses(DealerTable(seating), context)

    def decide(self, state: DealerTable, command: Command, context: MoveContext) -> DealerTable:
        table = _route(state, command, context)
        seating = hosts.settle(table.seating, table.stage, context, to_founder=not table.round_id)
        table = table.but(seating=seating)
        # A player who leaves voluntarily forfeits their bets. Anyone else is refunded.
        voluntary = isinstance(command, Leave)
        table = rounds.drop_leavers(table, "forfeited" if voluntary else "refunded", context)
        table = betting.start_when_due(rounds.call_the_dealer(table, context), context)
        return _refresh_purses(table, context)

    def due_at(self, state: DealerTable) -> Seconds | None:
        if state.seating.closed:
            return None
        return earliest(
            clocks.due_at(state.seating),
            state.starts_at,
            state.round.dealer_moves_at,
            *(play.move_by for play in state.round.plays.values()),
        )

    def balances(self, state: DealerTable) -> dict[Account, Chips]:
        return {
            bets_account(state.seating.owners[seat]): sum(play.open_stakes.values())
            for seat, play in state.round.plays.items()
            if play.open_stakes
        }


class DealerAloneGame(DealerTableGame):
    name = "dealer"
    kind = Kind.SOLO

    def decide(self, state: DealerTable, command: Command, context: MoveContext) -> DealerTable:
        if isinstance(command, Ready):
            raise Refused("Just roll: nobody else is playing.")
        if isinstance(command, Roll) and state.round.over:
            state = rounds.begin(state, [betting.require_cover(state, context).id], context)
        return super().decide(state, command, context)


def is_watching(table: DealerTable, seat: SeatId | None) -> bool:
    return table.in_play and seat is not None and not table.has_hand_to_play(seat)


def _route(table: DealerTable, command: Command, context: MoveContext) -> DealerTable:
    match command:
        case Move():
            return rounds.play(table, command, context)
        case SetBet() | SetSideBet():
            return betting.set_bets(table, command, context)
        case TopUp():
            return wallet.top_up(table, context)
        case Adjust():
            return wallet.adjust(table, command, context)
        case React():
            seat = table.seating.owned_by(context.sender)
            react(table.seating, command, is_watching(table, seat), context)
            return table
        case Ready(ready=True) if table.round.over:
            betting.require_cover(table, context)
        case Tick():
            table = rounds.play_the_dealer(rounds.play_for_the_late(table, context), context)
    return table.but(seating=decide_seating(table.seating, command, table.stage, context))


def _refresh_purses(table: DealerTable, context: MoveContext) -> DealerTable:
    seats = table.seating.order
    return table.but(purses={seat: wallet.purse(table, seat, context) for seat in seats})
