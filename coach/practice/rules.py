"""Hand after hand against a chosen score. No chips move, and no clock runs."""

from typing import Literal

from coach.odds import HIGH_SCORES
from coach.situations import Situation
from tables.rules import moves
from tables.rules.game import TableState
from tables.rules.hand import NO_QUALI, Hand, Variant
from tables.rules.ledger import Account
from tables.rules.occasion import Occasion
from tables.rules.seating import door
from tables.rules.seating.decide import decide as decide_seating
from tables.rules.seating.events import SEATING_EVENTS
from tables.rules.seating.state import Seating, Stage, Who
from tables.rules.values import Chips, Command, Event, Faces, Refused, Value

HANDS_A_ROUND = 3

Target = Literal["yours", "none"] | int
TARGETS: tuple[Target, ...] = ("yours", *HIGH_SCORES, "none")


class Choose(Command, frozen=True):
    """Choices that are left out stay as they are."""

    target: Target | None = None
    variant: Variant | None = None
    hide_hint: bool | None = None


class TryAgain(Command, frozen=True):
    """A position from one of the player's finished hands. No browser can send it."""

    hand: Hand
    situation: Situation


class TriedAgain(Event, frozen=True):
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
        played = (*latest.earlier, latest.hand)
        same_round = (
            latest.target == self.target == "yours"
            and latest.hand.variant == self.variant
            and len(played) < HANDS_A_ROUND
        )
        earlier = played if same_round else ()
        return Attempt(latest.number + 1, self.target, Hand(self.variant), earlier)


class PracticeGame:
    name = "practice"
    state = Practice
    commands = moves.Roll | moves.Keep | Choose
    events = SEATING_EVENTS | moves.MOVE_EVENTS | TriedAgain

    def start(self, seating: Seating, occasion: Occasion) -> Practice:
        return Practice(door.alone(seating))

    def decide(self, state: Practice, command: Command, occasion: Occasion) -> Practice:
        match command:
            case moves.Move():
                return _play(state, command, occasion)
            case Choose():
                return _choose(state, command, occasion)
            case TryAgain(hand=hand, situation=situation):
                occasion.tell(TriedAgain(state.seating.seat_of(occasion.sender).who, hand.roll))
                attempt = Attempt(state.round_id + 1, "none", hand, again=situation)
                return state.but(latest=attempt, round_id=attempt.number)
        return state.but(seating=decide_seating(state.seating, command, Stage.ROUND, occasion))

    def due_at(self, state: Practice) -> None:
        return None

    def balances(self, state: Practice) -> dict[Account, Chips]:
        return {}


def _play(table: Practice, move: moves.Move, occasion: Occasion) -> Practice:
    attempt, who = table.to_play, table.seating.seat_of(occasion.sender).who
    terms = moves.Terms(attempt.number, who, attempt.situation.to_beat)
    hand = moves.play(attempt.hand, move, terms, occasion)
    return table.but(latest=attempt.but(hand=hand), round_id=attempt.number)


def _choose(table: Practice, choice: Choose, occasion: Occasion) -> Practice:
    table.seating.seat_of(occasion.sender)
    if choice.target not in (*TARGETS, None):
        first, last = HIGH_SCORES[0], HIGH_SCORES[-1]
        raise Refused(f"The score to beat can be Yours, None, or {first} to {last}.")
    return table.but(**choice.given())
