"""The rules of practice: hand after hand against a chosen score, with no chips and no clock."""

from typing import Literal

from coach.solver.odds import HIGH_SCORES
from coach.solver.situations import Situation
from tables.rules import moves
from tables.rules.context import MoveContext
from tables.rules.game import TableState
from tables.rules.hand import NO_QUALI, Hand, Variant
from tables.rules.ledger import Account
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.events import SEATING_EVENTS
from tables.rules.seating.state import Kind, Seating, Stage, Who
from tables.rules.values import Chips, Command, Event, Faces, Refused, Value

HANDS_A_ROUND = 3

Target = Literal["yours", "none"] | int
TARGETS: tuple[Target, ...] = ("yours", *HIGH_SCORES, "none")


class Choose(Command, tag="Choose", frozen=True):
    """Choices that are left out stay as they are."""

    target: Target | None = None
    variant: Variant | None = None
    hide_hint: bool | None = None


class TryAgain(Command, tag="TryAgain", frozen=True):
    """Replays a position from one of the player's finished hands. Only the server sends it."""

    hand: Hand
    situation: Situation


class Resume(Command, tag="Resume", frozen=True):
    """Returns to the hand that TryAgain interrupted."""


class TriedAgain(Event, tag="TriedAgain", frozen=True):
    who: Who
    roll: Faces


class Attempt(Value, frozen=True):
    """One hand, with the settings that applied when it was first rolled."""

    number: int
    target: Target
    hand: Hand
    # The earlier hands of its round, when the target is "yours" (beat your own best score).
    earlier: tuple[Hand, ...] = ()
    # For a replayed position, the situation in which it was first played.
    again: Situation | None = None

    @property
    def situation(self) -> Situation:
        best = max((hand.score for hand in self.earlier), default=NO_QUALI)
        to_beat = self.target if isinstance(self.target, int) else best
        return self.again or Situation(self.hand.variant, to_beat)


class Practice(TableState, frozen=True):
    target: Target = "yours"
    variant: Variant = Variant.ONE_FOUR
    hide_hint: bool = False
    latest: Attempt | None = None
    # The attempt that TryAgain interrupted, if that hand or its round was unfinished.
    put_aside: Attempt | None = None

    @property
    def in_play(self) -> bool:
        return self.latest is not None and not self.latest.hand.over

    def hides_hint(self, attempt: Attempt) -> bool:
        """A position that is tried again is always for the player to work out."""
        return self.hide_hint or attempt.again is not None

    @property
    def to_play(self) -> Attempt:
        """The hand being played, or else the next one."""
        latest = self.latest
        if latest is None:
            return Attempt(1, self.target, Hand(self.variant))
        if not latest.hand.over:
            return latest
        number, latest = latest.number + 1, self.put_aside or latest
        if not latest.hand.over:
            # It gets a new number, because the old number's seed has been revealed.
            return latest.but(number=number)
        played = (*latest.earlier, latest.hand)
        same_round = (
            latest.target == self.target == "yours"
            and latest.hand.variant == self.variant
            and len(played) < HANDS_A_ROUND
        )
        earlier = played if same_round else ()
        return Attempt(number, self.target, Hand(self.variant), earlier)

    @property
    def unfinished(self) -> Attempt | None:
        """The latest hand that is not a replay, if it or its "yours" round is unfinished."""
        if self.latest is None or self.latest.again:
            return self.put_aside
        return self.latest if self.in_play or self.to_play.earlier else None


class PracticeGame:
    name = "practice"
    kind = Kind.SOLO
    state = Practice
    commands = moves.Roll | moves.Keep | Choose | Resume
    events = SEATING_EVENTS | moves.MOVE_EVENTS | TriedAgain

    def start(self, seating: Seating, context: MoveContext) -> Practice:
        return Practice(seating)

    def decide(self, state: Practice, command: Command, context: MoveContext) -> Practice:
        if isinstance(command, moves.Move | Choose | TryAgain):
            state = _mark_hinted(state)
        match command:
            case moves.Move():
                return _play(state, command, context)
            case Choose():
                return _choose(state, command, context)
            case TryAgain():
                return _try_again(state, command, context)
            case Resume():
                return _resume(state, context)
        return state.but(seating=decide_seating(state.seating, command, Stage.ROUND, context))

    def due_at(self, state: Practice) -> None:
        return None

    def balances(self, state: Practice) -> dict[Account, Chips]:
        return {}


def _mark_hinted(table: Practice) -> Practice:
    """Marks the current roll as hinted if its hint is showing. Hiding it later changes nothing."""
    latest = table.latest
    if not (latest and table.in_play and latest.hand.roll) or table.hides_hint(latest):
        return table
    hinted = {*latest.hand.hinted, len(latest.hand.keeps)}
    return table.but(latest=latest.but(hand=latest.hand.but(hinted=tuple(sorted(hinted)))))


def _play(table: Practice, move: moves.Move, context: MoveContext) -> Practice:
    attempt, who = table.to_play, table.seating.seat_of(context.sender).who
    terms = moves.Terms(attempt.number, who, attempt.situation.to_beat)
    hand = moves.play(attempt.hand, move, terms, context)
    return _make_current(table, attempt.but(hand=hand))


def _try_again(table: Practice, again: TryAgain, context: MoveContext) -> Practice:
    who, latest = table.seating.seat_of(context.sender).who, table.latest
    if latest and (latest.hand, latest.again) == (again.hand, again.situation):
        return table
    context.emit(TriedAgain(who, again.hand.roll))
    attempt = Attempt(table.round_id + 1, "none", again.hand, again=again.situation)
    return _make_current(table, attempt)


def _resume(table: Practice, context: MoveContext) -> Practice:
    table.seating.seat_of(context.sender)
    if table.in_play or not table.to_play.hand.roll:
        raise Refused("The game has moved on since that tap.")
    return _make_current(table, table.to_play)


def _make_current(table: Practice, attempt: Attempt) -> Practice:
    put_aside = table.unfinished if attempt.again else None
    return table.but(latest=attempt, round_id=attempt.number, put_aside=put_aside)


def _choose(table: Practice, choice: Choose, context: MoveContext) -> Practice:
    table.seating.seat_of(context.sender)
    if choice.target not in (*TARGETS, None):
        first, last = HIGH_SCORES[0], HIGH_SCORES[-1]
        raise Refused(
            "The score to beat can be Yours, None, or {first} to {last}.", first=first, last=last
        )
    return table.but(**choice.given())
