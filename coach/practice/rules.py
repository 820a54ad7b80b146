"""Hand after hand against a chosen score. No chips move, and no clock runs."""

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
    """A position from one of the player's finished hands. No browser can send it."""

    hand: Hand
    situation: Situation


class Resume(Command, tag="Resume", frozen=True):
    """Back to the hand that was put aside for a position tried again."""


class TriedAgain(Event, tag="TriedAgain", frozen=True):
    who: Who
    roll: Faces


class Attempt(Value, frozen=True):
    """One hand, under the choices that held when it was first rolled."""

    number: int
    target: Target
    hand: Hand
    # The hands before it in a round of Yours.
    earlier: tuple[Hand, ...] = ()
    # A position that is tried again is played for whatever it was played for then.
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
    # What was the latest hand, while a position is tried again in the middle of it or of its round.
    put_aside: Attempt | None = None

    @property
    def in_play(self) -> bool:
        return self.latest is not None and not self.latest.hand.over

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
            # Under a new number, because the seed of its old one has been shown.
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
        """The latest of the player's own hands, if it or its round of Yours is not over."""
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
            state = _noting_the_hint(state)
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


def _noting_the_hint(table: Practice) -> Practice:
    """A hint that has been on the screen counts, though it is hidden before the keep is made."""
    latest = table.latest
    if table.hide_hint or not (latest and table.in_play and latest.hand.roll) or latest.again:
        return table
    hinted = {*latest.hand.hinted, len(latest.hand.keeps)}
    return table.but(latest=latest.but(hand=latest.hand.but(hinted=tuple(sorted(hinted)))))


def _play(table: Practice, move: moves.Move, context: MoveContext) -> Practice:
    attempt, who = table.to_play, table.seating.seat_of(context.sender).who
    terms = moves.Terms(attempt.number, who, attempt.situation.to_beat)
    hand = moves.play(attempt.hand, move, terms, context)
    return _take_up(table, attempt.but(hand=hand))


def _try_again(table: Practice, again: TryAgain, context: MoveContext) -> Practice:
    who, latest = table.seating.seat_of(context.sender).who, table.latest
    if latest and (latest.hand, latest.again) == (again.hand, again.situation):
        return table
    context.emit(TriedAgain(who, again.hand.roll))
    attempt = Attempt(table.round_id + 1, "none", again.hand, again=again.situation)
    return _take_up(table, attempt)


def _resume(table: Practice, context: MoveContext) -> Practice:
    table.seating.seat_of(context.sender)
    if table.in_play or not table.to_play.hand.roll:
        raise Refused("The game has moved on since that tap.")
    return _take_up(table, table.to_play)


def _take_up(table: Practice, attempt: Attempt) -> Practice:
    put_aside = table.unfinished if attempt.again else None
    return table.but(latest=attempt, round_id=attempt.number, put_aside=put_aside)


def _choose(table: Practice, choice: Choose, context: MoveContext) -> Practice:
    table.seating.seat_of(context.sender)
    if choice.target not in (*TARGETS, None):
        first, last = HIGH_SCORES[0], HIGH_SCORES[-1]
        raise Refused(f"The score to beat can be Yours, None, or {first} to {last}.")
    return table.but(**choice.given())
