"""What is at stake in the last round: who leads, and which hand would take the lead from them."""

from collections.abc import Mapping

from tables.party.rules.scores import LAST_ROUND_TIMES, Score
from tables.rules.hand import PERFECT, Hand
from tables.rules.values import SeatId, Value

# The lowest score that a qualifying hand can have: four 1s.
LOWEST_SCORE = 4


class Need(Value, frozen=True):
    score: int
    # Whether even a perfect hand would only draw level.
    to_tie: bool = False


class Stakes(Value, frozen=True):
    # Totals that include this round's finished hands.
    totals: dict[SeatId, int]
    top: int
    leaders: tuple[SeatId, ...]
    # The score needed by each trailing player who is still playing and can catch the leaders.
    needs: dict[SeatId, Need]
    # Whether this round's hands have decided the winner, so the stakes must be hidden.
    secret: bool
    # The only player left whose hand can decide the winner. Their dice are hidden too.
    decider: SeatId | None


def stakes_of(scores: Mapping[SeatId, Score], hands: Mapping[SeatId, Hand]) -> Stakes:
    totals = {seat: score.total for seat, score in scores.items()}
    playing = {seat for seat, hand in hands.items() if not hand.over}
    for seat in hands.keys() - playing:
        totals[seat] += hands[seat].score * LAST_ROUND_TIMES
    top = max(totals.values(), default=0)
    leaders = tuple(seat for seat, total in totals.items() if total == top)
    needs = {seat: need for seat in playing if (need := _need(top - totals[seat]))}
    leaders_playing = playing.intersection(leaders)
    is_open = needs or (len(leaders) > 1 and leaders_playing)
    contenders = [*needs, *leaders_playing] if is_open else []
    decider = contenders[0] if len(contenders) == 1 else None
    return Stakes(totals, top, leaders, needs, not is_open and len(playing) < len(hands), decider)


def _need(gap: int) -> Need | None:
    most = PERFECT * LAST_ROUND_TIMES
    if gap == most:
        return Need(PERFECT, to_tie=True)
    return Need(max(gap // LAST_ROUND_TIMES + 1, LOWEST_SCORE)) if 0 < gap < most else None
