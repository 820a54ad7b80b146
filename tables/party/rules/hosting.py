"""What the host decides: the rules, the Finish, the start, a pause and the end."""

from tables.party.rules import finale, rounds, time_of_day, timetable
from tables.party.rules.messages import (
    FinishSet,
    PauseSet,
    RulesSet,
    SetFinish,
    SetRules,
)
from tables.party.rules.state import MOST_PLAYERS, Interval, Lobby, Party, Podium, Round
from tables.rules.chosen_rules import with_choice
from tables.rules.context import MoveContext
from tables.rules.seating.membership import REQUEST_LASTS
from tables.rules.values import Refused


def set_rules(party: Party, command: SetRules, context: MoveContext) -> Party:
    _require_lobby(party)
    options = party.options.but(**command.given())
    if options == party.options:
        return party
    context.emit(RulesSet(options))
    chosen = with_choice(party.chosen, party.seating.host, options)
    return _replanned(party.but(options=options, chosen=chosen), context)


def set_finish(party: Party, command: SetFinish, context: MoveContext) -> Party:
    _require_lobby(party)
    finish, wall_clock = None, context.now + context.behind
    if command.time is not None:
        finish = time_of_day.next_at(command.time, command.zone, wall_clock)
    if finish == party.finish:
        return party
    context.emit(FinishSet(finish))
    return _replanned(party.but(finish=finish), context)


def set_playing(party: Party, playing: bool, context: MoveContext) -> Party:
    """Only the host may opt out of playing. A runner may opt back in, even if no longer host."""
    seating = party.seating
    seat = seating.seat_of(context.sender) if playing else seating.require_host(context.sender)
    _require_lobby(party)
    if not playing:
        return party.with_runners(party.runners | {seat.id})
    if seat.id in party.runners and len(party.players) >= MOST_PLAYERS:
        raise Refused("The party has {count} players already.", count=MOST_PLAYERS)
    return party.with_runners(party.runners - {seat.id})


def start(party: Party, context: MoveContext) -> Party:
    _require_lobby(party)
    if party.finish:
        raise Refused("This party starts by itself. To start it now, finish at Any time.")
    if not party.has_enough_players:
        raise Refused("A party needs two players.")
    return rounds.begin(party, context)


def set_paused(party: Party, paused: bool, context: MoveContext) -> Party:
    seating, phase, now = party.seating, party.phase, context.now
    if not party.under_way:
        raise Refused("There is no game to pause.")
    if paused == seating.paused:
        return party
    if paused and party.counting_down:
        raise Refused("All hands are in, so there is nothing left to pause.")
    context.emit(PauseSet(seating.who(seating.host), paused))
    if seating.paused_at is None:
        return party.but(seating=seating.but(paused_at=now))
    lasted = now - seating.paused_at
    if isinstance(phase, Round):
        phase = phase.but(ends_at=phase.ends_at + lasted)
    elif isinstance(phase, Interval):
        phase = phase.but(since=now, not_before=timetable.interval_until(party, phase.last, now))
    requests = (
        request.but(lapses_at=min(request.lapses_at + lasted, now + REQUEST_LASTS))
        for request in seating.requests
    )
    return party.but(phase=phase, seating=seating.but(paused_at=None, requests=tuple(requests)))


def end(party: Party, context: MoveContext) -> Party:
    if not party.under_way:
        raise Refused("There is no game to end.")
    return finale.begin(party, context)


def play_again(party: Party) -> Party:
    if not isinstance(party.phase, Lobby | Podium):
        raise Refused("The next game has begun already.")
    return finale.reset_to_lobby(party) if isinstance(party.phase, Podium) else party


def _require_lobby(party: Party) -> None:
    if not isinstance(party.phase, Lobby):
        raise Refused("The party has begun already.")


def _replanned(party: Party, context: MoveContext) -> Party:
    options = party.options
    if timetable.rounds_that_fit(party, context.now + timetable.NOTICE) < options.rounds:
        raise Refused(
            "{rounds} rounds of {seconds} seconds would not finish in time."
            " Choose fewer, a shorter clock or a later time.",
            rounds=options.rounds,
            seconds=options.clock,
        )
    return party.but(phase=Lobby())
