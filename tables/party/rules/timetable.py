"""When each round starts, so that play ends a minute before the Finish.

Every round is allowed its whole clock. A party that has fallen behind shortens its intervals, and
then leaves out rounds. It always plays a last round, even if that makes the finale late.
"""

from tables.party.rules.state import Interval, Lobby, Party, Podium, Reveal, Round
from tables.rules.values import Seconds

INTERVAL: Seconds = 7
PLANNED_INTERVAL: Seconds = 10
SHORTEST_INTERVAL: Seconds = 4
# The least warning that a party gives before it starts by itself.
NOTICE: Seconds = 10
# Between the last round and the Finish, so that people can fetch a glass.
BREAK: Seconds = 60


def finish_at(party: Party) -> Seconds | None:
    """In table time."""
    return party.finish.at - party.behind if party.finish else None


def rounds_that_fit(party: Party, start: Seconds) -> int:
    finish = finish_at(party)
    if finish is None:
        return party.options.rounds
    # No interval follows the last round.
    room = finish - BREAK - start + SHORTEST_INTERVAL
    return int(room // (party.options.clock + SHORTEST_INTERVAL))


def length(party: Party) -> int:
    """How many rounds this game will have, as things stand."""
    match party.phase:
        case Round(last=True) | Interval(last=True) | Reveal() | Podium():
            return party.round_number
    start = _earliest_start(party)
    to_come = party.options.rounds if start is None else max(rounds_that_fit(party, start), 1)
    return min(party.options.rounds, party.round_number + to_come)


def planned_start(party: Party) -> Seconds | None:
    """The planned start of the next round or, after the last round, of the finale."""
    finish, to_come = finish_at(party), length(party) - party.round_number
    if finish is None or not to_come:
        return finish
    return finish - BREAK - to_come * party.options.clock - (to_come - 1) * PLANNED_INTERVAL


def next_at(party: Party) -> Seconds | None:
    """When a lobby or an interval ends by itself."""
    phase = party.phase
    if not isinstance(phase, Lobby | Interval) or phase.not_before is None:
        return None
    return max(phase.not_before, planned_start(party) or phase.not_before)


def interval_until(party: Party, last: bool, now: Seconds) -> Seconds:
    """The earliest end of an interval that begins now."""
    finish = finish_at(party)
    if finish is None:
        return now + (SHORTEST_INTERVAL if last else INTERVAL)
    return now if last and now <= finish else now + SHORTEST_INTERVAL


def adjusted_for_outage(party: Party, now: Seconds, behind: Seconds) -> Party:
    """Adjust for an outage: the Finish is nearer in table time, and phones must reconnect."""
    if behind == party.behind:
        return party
    party = party.but(behind=behind)
    if party.finish and isinstance(party.phase, Interval):
        # The interval's clock is drawn from `since`, which may now be later than table time.
        party = party.but(phase=party.phase.but(since=min(party.phase.since, now)))
    match phase := party.phase:
        case Interval(last=True) if party.finish:
            return party.but(phase=phase.but(not_before=interval_until(party, True, now)))
        case Lobby() | Interval() if party.finish and phase.not_before is not None:
            return party.but(phase=phase.but(not_before=max(phase.not_before, now + NOTICE)))
    return party


def is_late(party: Party) -> bool:
    """Whether the finale will come after the Finish, if the last round takes its whole clock."""
    finish, start = finish_at(party), _earliest_start(party)
    if finish is None or start is None:
        return False
    match party.phase:
        case Round(last=True, ends_at=end) | Interval(last=True, not_before=end):
            return end > finish
    return start + party.options.clock > finish


def _earliest_start(party: Party) -> Seconds | None:
    match party.phase:
        case Round(ends_at=end):
            return end + SHORTEST_INTERVAL
        case Lobby(not_before=start) | Interval(not_before=start):
            return start
    return None
