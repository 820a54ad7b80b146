"""The pot game as a Game: each command goes to its rule, and then whatever follows from it."""

from tables.rules.ledger import POT, Account, seat_account
from tables.rules.moves import Move
from tables.rules.occasion import Occasion, earliest
from tables.rules.pot import commands, proposals, rounds, waiting_room
from tables.rules.pot.events import POT_EVENTS
from tables.rules.pot.state import BetweenRounds, PotTable, Round, WaitingRoom
from tables.rules.seating import clocks, readiness
from tables.rules.seating.commands import React, Tick
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.events import Reacted
from tables.rules.seating.state import Seating
from tables.rules.values import Chips, Command, Refused, SeatId, Seconds


class PotGame:
    name = "pot"
    state = PotTable
    commands = commands.POT_COMMANDS
    events = POT_EVENTS

    def start(self, seating: Seating) -> PotTable:
        return PotTable(seating)

    def decide(self, state: PotTable, command: Command, occasion: Occasion) -> PotTable:
        table = _obey(state, command, occasion)
        if table.seating.closed:
            return waiting_room.empty_the_pot(table, occasion).but(phase=WaitingRoom())
        if table.seating.order != state.seating.order:
            table = _close_ranks(table, state.seating, occasion)
        table = _begin_when_ready(proposals.settle(table, occasion), occasion)
        seating = readiness.set_ready_clocks(table.seating, table.phase.stage, occasion)
        return table.but(seating=seating)

    def due_at(self, state: PotTable) -> Seconds | None:
        proposal = proposals.open_proposal(state)
        return earliest(
            clocks.due_at(state.seating),
            state.phase.move_by if isinstance(state.phase, Round) else None,
            proposal.lapses_at if proposal else None,
        )

    def balances(self, state: PotTable) -> dict[Account, Chips]:
        return {POT: state.pot} | {seat_account(seat): net for seat, net in state.nets.items()}


def why_not_react(table: PotTable, seat: SeatId | None) -> str | None:
    turn = table.phase.current if isinstance(table.phase, Round) else None
    return None if turn and turn.seat != seat else "You can react while someone else is playing."


def _obey(table: PotTable, command: Command, occasion: Occasion) -> PotTable:
    match command:
        case Move():
            return rounds.play(table, command, occasion)
        case React():
            return _react(table, command, occasion)
        case commands.SetOptions():
            return waiting_room.set_options(table, command, occasion)
        case commands.Start():
            return waiting_room.start(table, occasion)
        case commands.EndGame():
            return waiting_room.end_game(table, occasion)
        case commands.PlayAgain():
            return waiting_room.play_again(table, occasion)
        case commands.Propose():
            return proposals.propose(table, command, occasion)
        case commands.Vote():
            return proposals.vote(table, command, occasion)
        case Tick():
            table = _tick(table, occasion)
    return table.but(seating=decide_seating(table.seating, command, table.phase.stage, occasion))


def _tick(table: PotTable, occasion: Occasion) -> PotTable:
    if isinstance(table.phase, Round):
        return rounds.time_out(table, table.phase, occasion)
    return proposals.lapse(table, occasion)


def _react(table: PotTable, command: React, occasion: Occasion) -> PotTable:
    seat = table.seating.seat_of(occasion.sender)
    if reason := why_not_react(table, seat.id):
        raise Refused(reason)
    occasion.tell(Reacted(seat.who, command.emoji))
    return table


def _close_ranks(table: PotTable, before: Seating, occasion: Occasion) -> PotTable:
    """Take whoever has gone out of the game's own plans."""
    seated = table.seating.order
    table = table.but(starter=before.round_from(table.starter, among=seated)[0])
    match table.phase:
        case Round():
            return rounds.drop_leavers(table, table.phase, occasion)
        case WaitingRoom(readers=readers):
            return table.but(phase=table.phase.but(readers=readers.intersection(seated)))
    return table


def _begin_when_ready(table: PotTable, occasion: Occasion) -> PotTable:
    phase = table.phase
    if not isinstance(phase, BetweenRounds) or phase.proposal:
        return table
    if readiness.why_not_start(table.seating, phase.stage):
        return table
    return rounds.begin(table, phase.played.number + 1, occasion)
