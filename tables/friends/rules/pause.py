"""A pause: every clock stops, and goes on later with the time that it had left."""

from tables.friends.rules import ending, proposals, turns
from tables.friends.rules.events import Paused
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, WaitingRoom
from tables.rules.context import MoveContext
from tables.rules.seating.membership import REQUEST_LASTS
from tables.rules.values import Refused, Seconds


def set_paused(table: FriendsTable, paused: bool, context: MoveContext) -> FriendsTable:
    host, since = table.seating.require_host(context.sender), table.seating.paused_at
    if isinstance(table.phase, WaitingRoom):
        raise Refused("There is no game to pause yet.")
    if paused == table.seating.paused:
        return table
    context.emit(Paused(host.who, paused))
    if since is None:
        return table.but(seating=table.seating.but(paused_at=context.now))
    return _resume(table, context.now - since, context)


def _resume(table: FriendsTable, lasted: Seconds, context: MoveContext) -> FriendsTable:
    def later(deadline: Seconds | None, whole: Seconds | None) -> Seconds | None:
        # Cap at the full duration, so that a clock set during the pause gains no extra time.
        return None if deadline is None or whole is None else min(deadline + lasted, whole)

    seating, phase, now = table.seating, table.phase, context.now
    if isinstance(phase, Round) and (turn := phase.current):
        phase = phase.but(move_by=later(phase.move_by, turns.move_by(table, turn, context)))
    elif isinstance(phase, BetweenRounds) and phase.proposal:
        lapses_at = later(phase.proposal.lapses_at, now + proposals.PROPOSAL_LASTS)
        phase = phase.but(proposal=phase.proposal.but(lapses_at=lapses_at))
    elif isinstance(phase, BetweenRounds):
        phase = phase.but(ends_at=later(phase.ends_at, now + ending.LAST_RESULT_LASTS))
    seats = (s.but(ready_by=later(s.ready_by, now + seating.away_after)) for s in seating.seats)
    requests = (r.but(lapses_at=later(r.lapses_at, now + REQUEST_LASTS)) for r in seating.requests)
    seating = seating.but(paused_at=None, seats=tuple(seats), requests=tuple(requests))
    return table.but(phase=phase, seating=seating)
