"""Friends' games as a Game: each command goes to its rule, and then whatever follows from it."""

from tables.rules.friends import (
    commands,
    ending,
    one_phone,
    pause,
    pot,
    proposals,
    race,
    turns,
    waiting_room,
)
from tables.rules.friends.events import FRIENDS_EVENTS
from tables.rules.friends.state import FriendsTable, Round, WaitingRoom
from tables.rules.ledger import POT, Account, seat_account
from tables.rules.moves import Move
from tables.rules.occasion import Occasion, earliest
from tables.rules.seating import clocks, door, readiness
from tables.rules.seating.commands import React, Ready, Tick
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.decide import react
from tables.rules.seating.state import Seating
from tables.rules.values import Chips, Command, Refused, SeatId, Seconds


class FriendsGame:
    name = "friends"
    state = FriendsTable
    commands = commands.FRIENDS_COMMANDS
    events = FRIENDS_EVENTS

    def start(self, seating: Seating, occasion: Occasion) -> FriendsTable:
        return FriendsTable(seating)

    def decide(self, state: FriendsTable, command: Command, occasion: Occasion) -> FriendsTable:
        table = _obey(state, command, occasion)
        if table.seating.closed:
            return ending.empty_the_pot(table, occasion).but(phase=WaitingRoom())
        if table.seating.order != state.seating.order:
            table = _close_ranks(table, state.seating)
        table = proposals.settle(table, occasion)
        go_on = race.go_on if table.options.race else pot.go_on
        table = go_on(table, occasion)
        table = turns.call_next(state, table, occasion)
        return table.but(seating=readiness.set_ready_clocks(table.seating, table.stage, occasion))

    def due_at(self, state: FriendsTable) -> Seconds | None:
        if state.seating.paused:
            return clocks.due_at(state.seating)
        proposal = proposals.open_proposal(state)
        return earliest(
            clocks.due_at(state.seating),
            state.phase.move_by if isinstance(state.phase, Round) else None,
            proposal.lapses_at if proposal else None,
        )

    def balances(self, state: FriendsTable) -> dict[Account, Chips]:
        return {POT: state.pot} | {seat_account(seat): net for seat, net in state.nets.items()}


class OnePhoneGame(FriendsGame):
    name = "phone"
    commands = commands.ONE_PHONE_COMMANDS

    def start(self, seating: Seating, occasion: Occasion) -> FriendsTable:
        return FriendsTable(door.alone(seating).but(one_phone=True))


def is_watching(table: FriendsTable, seat: SeatId | None) -> bool:
    return table.turn is not None and table.turn.seat != seat


def _obey(table: FriendsTable, command: Command, occasion: Occasion) -> FriendsTable:
    seating = table.seating
    match command:
        case Move() | Ready() | commands.Propose() | commands.Vote() if seating.paused:
            raise Refused("The game is paused.")
        case Move():
            return turns.play(table, command, occasion)
        case React():
            react(seating, command, is_watching(table, seating.owned_by(occasion.sender)), occasion)
            return table
        case commands.SetOptions():
            return waiting_room.set_options(table, command, occasion)
        case commands.SetAwayClock(minutes=minutes):
            return waiting_room.set_away_clock(table, minutes, occasion)
        case commands.Start():
            return waiting_room.start(table, occasion)
        case commands.Pause(paused=paused):
            return pause.set_paused(table, paused, occasion)
        case commands.EndGame():
            return ending.end_game(table, occasion)
        case commands.PlayAgain():
            return ending.play_again(table, occasion)
        case commands.Propose():
            return proposals.propose(table, command, occasion)
        case commands.Vote():
            return proposals.vote(table, command, occasion)
        case commands.AddBot(strength=strength):
            name = f"{strength.capitalize()} bot"
            return table.but(seating=door.add(seating, name, strength, table.stage, occasion))
        case commands.AddPlayer(name=typed):
            return one_phone.add_player(table, typed, occasion)
        case commands.NamePlayer():
            return one_phone.name_player(table, command, occasion)
        case commands.NextRound(round=round_id):
            return one_phone.next_round(table, round_id, occasion)
        case Tick() if not seating.paused:
            table = _tick(table, occasion)
    return table.but(seating=decide_seating(table.seating, command, table.stage, occasion))


def _tick(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    if isinstance(table.phase, Round):
        return turns.tick(table, table.phase, occasion)
    return proposals.lapse(table, occasion)


def _close_ranks(table: FriendsTable, before: Seating) -> FriendsTable:
    """Take whoever has gone out of the game's own plans."""
    seated = table.seating.order
    table = table.but(starter=before.round_from(table.starter, among=seated)[0])
    match table.phase:
        case Round():
            return turns.drop_leavers(table, table.phase)
        case WaitingRoom(readers=readers):
            return table.but(phase=table.phase.but(readers=readers.intersection(seated)))
    return table
