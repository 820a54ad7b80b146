"""A round: everyone's hand at once, and then the scores."""

from tables.party.rules import timetable
from tables.party.rules.messages import PlayedOut, RoundClosed, RoundOpened
from tables.party.rules.scores import LAST_ROUND_TIMES, Score
from tables.party.rules.state import Best, Interval, Party, Round
from tables.rules import at_once, bots, moves
from tables.rules.context import MoveContext, earliest
from tables.rules.hand import DICE, NO_QUALI, Hand
from tables.rules.seating.readiness import sit_out
from tables.rules.seating.state import Strength, Who
from tables.rules.solving import solved
from tables.rules.values import Refused, SeatId, Seconds

# Bots finish their hands this many seconds into a round, staggered by seat.
BOTS_FINISH = range(3, 9)
# With no score to beat, this strength plays for the highest average.
_BEST_AVERAGE: Strength = "sharp"
_DUMMY_TERMS = moves.Terms(0, Who(SeatId(0), "", ""))


def begin(party: Party, context: MoveContext) -> Party:
    last = party.played + 1 >= timetable.length(party)
    context.emit(RoundOpened(party.played + 1, last))
    hands = {seat.id: Hand(party.options.variant) for seat in party.players if not seat.sitting_out}
    starting_total = _last_place(party)
    newcomer = Score(starting_total, (None,) * party.played, starting_total)
    return party.but(
        round_id=party.round_id + 1,
        phase=Round(last, context.now + party.options.clock, hands),
        scores=party.scores | {seat: newcomer for seat in hands if seat not in party.scores},
    )


def play(party: Party, move: moves.Move, context: MoveContext) -> Party:
    seat, round_ = party.seating.seat_of(context.sender), party.phase
    if not (isinstance(round_, Round) and party.has_hand_to_play(seat.id)):
        raise Refused(at_once.NO_HAND)
    if party.seating.paused:
        raise Refused("The party is paused.")
    hand = moves.play(round_.hands[seat.id], move, moves.Terms(party.round_id, seat.who), context)
    return party.but(phase=_with_hand(round_, seat.id, hand))


def deal_back_in(party: Party, seat: SeatId) -> Party:
    """Someone who was sitting out need not wait for the next round."""
    phase = party.phase
    if isinstance(phase, Round) and seat not in phase.hands:
        phase = _with_hand(phase, seat, Hand(party.options.variant))
    return party.but(phase=phase, scores=party.scores | {seat: party.scores[seat].but(missed=0)})


def drop_leavers(party: Party, round_: Round) -> Round:
    """A finished hand still counts, unless its player was removed."""
    absent, kicked = party.seating.absent, party.seating.kicked
    gone = {s for s in round_.hands if s in absent and (s in kicked or s not in round_.done)}
    if not gone:
        return round_
    hands = {seat: hand for seat, hand in round_.hands.items() if seat not in gone}
    remaining = round_.but(hands=hands, done=(), best=None)
    for seat in round_.done:
        remaining = remaining if seat in gone else _with_hand(remaining, seat, hands[seat])
    return remaining


def due_at(party: Party, round_: Round) -> Seconds | None:
    return earliest(round_.ends_at, *_bots_to_play(party, round_).values())


def play_the_bots(party: Party, round_: Round, context: MoveContext) -> Round:
    for seat, plays_at in _bots_to_play(party, round_).items():
        if context.is_past(plays_at):
            round_ = _play_out(party, round_, seat, context)
    return round_


def all_done(party: Party, round_: Round) -> bool:
    """Whether the round can end early. If all its people are offline, it waits for its clock."""
    dealt = [seat for seat in party.players if seat.who.seat in round_.hands]
    if any(seat.online and not round_.hands[seat.id].over for seat in dealt):
        return False
    people = [seat.online for seat in dealt if not seat.who.bot]
    return any(people) if people else bool(dealt)


def end(party: Party, round_: Round, context: MoveContext) -> Party:
    for seat, hand in round_.hands.items():
        if hand.step and not hand.over:
            context.emit(PlayedOut(party.seating.who(seat)))
            round_ = _play_out(party, round_, seat, context)
    times, seating = LAST_ROUND_TIMES if round_.last else 1, party.seating
    scores = {s: _scored(score, round_.hands.get(s), times) for s, score in party.scores.items()}
    best = round_.best
    who, top = (seating.who(best.seat), best.hand.score) if best else (None, NO_QUALI)
    context.emit(RoundClosed(party.played + 1, who, top, round_.last))
    for seat in round_.hands:
        if scores[seat].missed >= at_once.MISSES_ALLOWED and not round_.last:
            seating = sit_out(seating, seat, context)
    until = timetable.interval_until(party, round_.last, context.now)
    interval = Interval(round_.last, context.now, until, best)
    return party.but(seating=seating, scores=scores, played=party.played + 1, phase=interval)


def _last_place(party: Party) -> int:
    """The lowest total of those who are here and playing, or else of all who have played."""
    totals = {seat: score.total for seat, score in party.standings.scores.items()}
    here = (seat.id for seat in party.players if seat.online and not seat.sitting_out)
    return min([totals[seat] for seat in here if seat in totals] or totals.values(), default=0)


def _scored(score: Score, hand: Hand | None, times: int) -> Score:
    if hand is None or not hand.over:
        missed = score.missed + (hand is not None)
        return score.but(hands=(*score.hands, None), gained=0, missed=missed)
    gained = hand.score * times
    return Score(score.start, (*score.hands, hand.score), score.total + gained, gained)


def _with_hand(round_: Round, seat: SeatId, hand: Hand) -> Round:
    round_ = round_.but(hands=round_.hands | {seat: hand})
    if not hand.over:
        return round_
    leads = hand.score > (round_.best.hand.score if round_.best else NO_QUALI)
    return round_.but(done=(*round_.done, seat), best=Best(seat, hand) if leads else round_.best)


def _bots_to_play(party: Party, round_: Round) -> dict[SeatId, Seconds]:
    began = round_.ends_at - party.options.clock
    bot_seats = (seat.id for seat in party.seating.seats if seat.who.bot)
    return {
        seat: began + BOTS_FINISH[(seat + party.round_id) % len(BOTS_FINISH)]
        for seat in bot_seats
        if seat in round_.hands and not round_.hands[seat].over
    }


def _play_out(party: Party, round_: Round, seat: SeatId, context: MoveContext) -> Round:
    who = party.seating.who(seat)
    strategy = bots.STRATEGIES[who.bot or _BEST_AVERAGE]
    # Solve a dummy hand first, which warms the solver for every hand of the party. Calling
    # `solved` for each keep would retry this command hundreds of times.
    solved(strategy, Hand(party.options.variant, roll=(1,) * DICE), _DUMMY_TERMS)
    terms = moves.Terms(party.round_id, who)
    return _with_hand(round_, seat, at_once.play_out(round_.hands[seat], terms, strategy, context))
