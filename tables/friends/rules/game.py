"""The friends' Games: each command is routed to its rule, and then the game is advanced."""

from typing import cast

from tables.friends.rules import (
    commands,
    ending,
    one_phone,
    open_table,
    pause,
    pot,
    proposals,
    race,
    real_dice,
    turns,
    waiting_room,
)
from tables.friends.rules.events import FRIENDS_EVENTS
from tables.friends.rules.open_table import OpenTable
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, WaitingRoom
from tables.rules.context import MoveContext, earliest
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.ledger import POT, Account, seat_account
from tables.rules.moves import Move
from tables.rules.seating import appearance, clocks, hosts, membership, readiness
from tables.rules.seating.bot_names import bot_name
from tables.rules.seating.commands import AddPlayer, AnswerClaim, NamePlayer, React, Ready, Tick
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.decide import react
from tables.rules.seating.state import Kind, Seating
from tables.rules.values import Chips, Command, Refused, SeatId, Seconds


class FriendsGame:
    name = "friends"
    kind = Kind.HOSTED
    state = FriendsTable
    commands = commands.FRIENDS_COMMANDS
    events = FRIENDS_EVENTS

    def start(self, seating: Seating, context: MoveContext) -> FriendsTable:
        return FriendsTable(seating)

    def decide(self, state: FriendsTable, command: Command, context: MoveContext) -> FriendsTable:
        table = _route(state, command, context)
        if table.seating.closed:
            return ending.empty_the_pot(table, context).but(phase=WaitingRoom())
        if table.seating.order != state.seating.order:
            table = _drop_leavers(table, state.seating, context)
        seating = hosts.settle(table.seating, table.stage, context, to_founder=not table.round_id)
        table = table.but(seating=seating)
        if table.seating.solo and isinstance(table.phase, WaitingRoom):
            table = table.but(seating=appearance.renumbered(table.seating))
        table = proposals.settle(table, context)
        if table.checkpoints and _terms_changed(state, table):
            table = table.but(checkpoints=())
        table = self._advance(table, context)
        table = turns.announce_next_turn(state, table, context)
        table = turns.settle_clock(table, context)
        return table.but(seating=_with_ready_clocks(table, context))

    def due_at(self, state: FriendsTable) -> Seconds | None:
        if state.seating.paused:
            return clocks.due_at(state.seating)
        proposal = proposals.open_proposal(state)
        return earliest(
            clocks.due_at(state.seating),
            state.phase.move_by if isinstance(state.phase, Round) else None,
            proposal.lapses_at if proposal else None,
            ending.ends_at(state),
        )

    def balances(self, state: FriendsTable) -> dict[Account, Chips]:
        return {POT: state.pot} | {seat_account(seat): net for seat, net in state.nets.items()}

    def _advance(self, table: FriendsTable, context: MoveContext) -> FriendsTable:
        return (race.advance if table.options.race else pot.advance)(table, context)


class OpenTableGame(FriendsGame):
    name = "open"
    kind = Kind.OPEN
    state = OpenTable

    def start(self, seating: Seating, context: MoveContext) -> FriendsTable:
        return open_table.start(seating, context)

    def due_at(self, state: FriendsTable) -> Seconds | None:
        if state.seating.closed:
            return None
        return earliest(super().due_at(state), cast(OpenTable, state).next_round_at)

    def _advance(self, table: FriendsTable, context: MoveContext) -> FriendsTable:
        return open_table.advance(cast(OpenTable, table), context)


class OnePhoneGame(FriendsGame):
    name = "phone"
    kind = Kind.SOLO
    commands = commands.ONE_PHONE_COMMANDS

    def start(self, seating: Seating, context: MoveContext) -> FriendsTable:
        return FriendsTable(seating.but(guests={seating.host: seating.host}))


def is_watching(table: FriendsTable, seat: SeatId | None) -> bool:
    return table.turn is not None and table.turn.seat != seat


def _route(table: FriendsTable, command: Command, context: MoveContext) -> FriendsTable:
    seating = table.seating
    match command:
        case Move() | Ready() | commands.Propose() | commands.Vote() if seating.paused:
            raise Refused("The game is paused.")
        case Ready() if isinstance(table.phase, BetweenRounds) and table.phase.last:
            raise Refused("The game is over, and the standings follow.")
        case AddBot() | AddPlayer() if command.after not in (None, seating.order[-1]):
            raise Refused("The players have just changed. Have a look, and then try again.")
        case Move():
            return turns.play(table, command, context)
        case React():
            react(seating, command, is_watching(table, seating.owned_by(context.sender)), context)
            return table
        case commands.SetOptions():
            return waiting_room.set_options(table, command, context)
        case commands.Start(starter=starter):
            return waiting_room.start(table, context, starter)
        case commands.KeepReady(on=on):
            seat = seating.seat_of(context.sender)
            return table.but(keep_ready=table.keep_ready | {seat.id: on})
        case commands.EnterScore():
            return real_dice.enter(table, command, context)
        case commands.Undo():
            return real_dice.undo(table, command, context)
        case AddBot() if table.options.real_dice:
            raise Refused("Bots cannot roll real dice.")
        case Pause(paused=paused):
            return pause.set_paused(table, paused, context)
        case EndGame():
            return ending.end_game(table, context)
        case PlayAgain():
            return ending.play_again(table, context)
        case commands.Propose():
            return proposals.propose(table, command, context)
        case commands.Vote():
            return proposals.vote(table, command, context)
        case AddBot(strength=strength):
            name = bot_name(seating, strength)
            seating = membership.add(seating, name, strength, table.stage, context)
            return race.deal_in(table.but(seating=seating))
        case AddPlayer(name=typed):
            return race.deal_in(one_phone.add_player(table, typed, context))
        case NamePlayer():
            return one_phone.name_player(table, command, context)
        case commands.PlaceBefore():
            return one_phone.place_before(table, command, context)
        case commands.NextRound(round=round_id):
            return one_phone.next_round(table, round_id, context)
        case AnswerClaim(seat=claimed, granted=True):
            table = turns.restart_clock(table, claimed, context)
        case Tick() if not seating.paused:
            table = _tick(table, context)
    return table.but(seating=decide_seating(table.seating, command, table.stage, context))


def _tick(table: FriendsTable, context: MoveContext) -> FriendsTable:
    if isinstance(table.phase, Round):
        return turns.tick(table, table.phase, context)
    return ending.tick(proposals.lapse(table, context), context)


def _with_ready_clocks(table: FriendsTable, context: MoveContext) -> Seating:
    seating, phase = table.seating, table.phase
    if proposals.open_proposal(table):
        return seating
    host_is_reading = isinstance(phase, WaitingRoom) and seating.host in phase.readers
    return readiness.set_ready_clocks(seating, table.stage, context, host_too=host_is_reading)


def _terms_changed(before: FriendsTable, table: FriendsTable) -> bool:
    """Whether the players or the options changed, after which earlier entries cannot be undone."""
    return (before.seating.order, before.options) != (table.seating.order, table.options)


def _drop_leavers(table: FriendsTable, before: Seating, context: MoveContext) -> FriendsTable:
    """Remove players who have left from the starter, the round and the standings' readers."""
    seated = table.seating.order
    table = table.but(starter=before.round_from(table.starter, among=seated)[0])
    match table.phase:
        case Round() as round_:
            table = turns.drop_leavers(table, round_)
            return table if table.options.race else pot.tell_if_lowered(table, round_, context)
        case WaitingRoom(readers=readers):
            return table.but(phase=table.phase.but(readers=readers.intersection(seated)))
    return table
