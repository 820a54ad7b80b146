"""The party's Game: each command is routed to its rule, and then the phase is advanced."""

from tables.party.rules import finale, hosting, rounds, timetable
from tables.party.rules.messages import (
    PARTY_COMMANDS,
    PARTY_EVENTS,
    Begin,
    FinishMissed,
    SetFinish,
    SetPlaying,
    SetRules,
)
from tables.party.rules.state import Lobby, Party, Reveal, Round
from tables.rules.context import MoveContext, earliest
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.ledger import Account
from tables.rules.moves import Move
from tables.rules.seating import clocks, hosts, membership
from tables.rules.seating.bot_names import bot_name
from tables.rules.seating.commands import ComeBack, React, Tick
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.decide import react
from tables.rules.seating.state import Kind, Seating, Stage
from tables.rules.values import Chips, Command, Refused, Seconds

# Nobody waits for a turn, so players can come, go and be removed at any time.
STAGE = Stage.INTERVAL
# The minimum gap between reactions, shared by the whole room.
BETWEEN_REACTIONS: Seconds = 0.4

_HostCommand = SetRules | SetFinish | Begin | AddBot | Pause | EndGame | PlayAgain


class PartyGame:
    name = "party"
    kind = Kind.WALK_IN
    state = Party
    commands = PARTY_COMMANDS
    events = PARTY_EVENTS

    def start(self, seating: Seating, context: MoveContext) -> Party:
        return Party(seating.but(private=True)).with_runners(frozenset())

    def decide(self, state: Party, command: Command, context: MoveContext) -> Party:
        party = _route(
            timetable.adjusted_for_outage(state, context.now, context.behind), command, context
        )
        if party.seating.closed:
            return finale.finish_immediately(party, context)
        party = _advance(party, isinstance(command, Tick), context)
        # Phones often lock at a party, so its founder hosts again whenever they are back.
        return party.but(seating=hosts.settle(party.seating, STAGE, context, to_founder=True))

    def due_at(self, state: Party) -> Seconds | None:
        seating, phase = state.seating, state.phase
        if seating.closed or seating.paused:
            return clocks.due_at(seating)
        if isinstance(phase, Round):
            phase_due_at = rounds.due_at(state, phase)
        elif isinstance(phase, Reveal):
            phase_due_at = phase.until
        elif isinstance(phase, Lobby):
            phase_due_at = timetable.next_at(state) or timetable.finish_at(state)
        else:
            phase_due_at = timetable.next_at(state)
        return earliest(clocks.due_at(seating), phase_due_at)

    def balances(self, state: Party) -> dict[Account, Chips]:
        return {}


def _route(party: Party, command: Command, context: MoveContext) -> Party:
    seating = party.seating
    if isinstance(command, _HostCommand):
        seating.require_host(context.sender)
        return _route_host_command(party, command, context)
    match command:
        case Move():
            return rounds.play(party, command, context)
        case React():
            return _react(party, command, context)
        case SetPlaying(playing=playing):
            return hosting.set_playing(party, playing, context)
        case ComeBack() if (
            party.under_way and (seat := seating.seat_of(context.sender)).sitting_out
        ):
            party = rounds.deal_back_in(party, seat.id)
        case Tick() if _idle_before_finish(party, context):
            seating = seating.moved(context.now)
    party = party.but(seating=decide_seating(seating, command, STAGE, context))
    if isinstance(party.phase, Round):
        party = party.but(phase=rounds.drop_leavers(party, party.phase))
    gone = party.runners & party.seating.absent.keys()
    return party.with_runners(party.runners - gone) if gone else party


def _route_host_command(party: Party, command: _HostCommand, context: MoveContext) -> Party:
    seating = party.seating
    match command:
        case SetRules():
            return hosting.set_rules(party, command, context)
        case SetFinish():
            return hosting.set_finish(party, command, context)
        case Begin():
            return hosting.start(party, context)
        case AddBot(after=after) if after not in (None, party.last_bot):
            raise Refused("The bots have just changed. Have a look, and then try again.")
        case AddBot(strength=strength):
            name = bot_name(seating, strength)
            return party.but(seating=membership.add(seating, name, strength, STAGE, context))
        case Pause(paused=paused):
            return hosting.set_paused(party, paused, context)
        case EndGame():
            return hosting.end(party, context)
        case PlayAgain():
            return hosting.play_again(party)


def _react(party: Party, command: React, context: MoveContext) -> Party:
    if party.has_hand_to_play(party.seating.seat_of(context.sender).id):
        raise Refused("You can react once your hand is over.")
    # Ignore a longer wait: it means that an outage has set table time back.
    if 0 < party.next_reaction_at - context.now <= BETWEEN_REACTIONS + 1:
        raise Refused("The room is full of reactions. Try again in a moment.")
    react(party.seating, command, True, context)
    return party.but(next_reaction_at=context.now + BETWEEN_REACTIONS)


def _idle_before_finish(party: Party, context: MoveContext) -> bool:
    """Whether the table is about to close as idle although its Finish is still to come."""
    finish, closes_at = timetable.finish_at(party), party.seating.moved_at + clocks.CLOSES_AFTER
    return finish is not None and closes_at <= context.now < finish


def _advance(party: Party, ticking: bool, context: MoveContext) -> Party:
    phase = party.phase
    if party.seating.paused:
        return party
    if isinstance(phase, Round):
        if ticking:
            party = party.but(phase=(phase := rounds.play_the_bots(party, phase, context)))
        if (ticking and context.is_past(phase.ends_at)) or rounds.all_done(party, phase):
            party = rounds.end(party, phase, context)
    elif isinstance(phase, Lobby):
        party = _await_the_start(party, phase, context)
    elif isinstance(phase, Reveal) and ticking and context.is_past(phase.until):
        return finale.reveal_next(party, phase, context)
    if not (ticking and context.is_past(timetable.next_at(party))):
        return party
    return finale.begin(party, context) if party.counting_down else rounds.begin(party, context)


def _await_the_start(party: Party, lobby: Lobby, context: MoveContext) -> Party:
    if context.is_past(timetable.finish_at(party)):
        context.emit(FinishMissed())
        return party.but(finish=None, phase=Lobby())
    if not (party.finish and party.has_enough_players):
        return party.but(phase=Lobby())
    if lobby.not_before is None:
        return party.but(phase=Lobby(context.now + timetable.NOTICE))
    return party
