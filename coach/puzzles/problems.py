"""A position to be answered, from the pool or from My hands, and the mark that a keep earns."""

import re
from typing import Literal

from coach.puzzles.pool import Puzzle, pool
from coach.review import history
from coach.review.history import Played
from coach.review.judging import Judged
from coach.solver.situations import Situation
from tables.rules.hand import NO_QUALI, Hand
from tables.rules.values import Faces, PlayerId, Value

Mark = Literal["best", "close", "miss"]
MARKS: dict[str, Mark] = {"b": "best", "c": "close", "m": "miss"}

# The most that a "close" answer may cost, as a share of the best keep's Win or else of the swing.
CLOSE_WIN, CLOSE_STAKE = 0.12, 0.025


class Problem(Value, frozen=True):
    id: str
    kept: Faces
    roll: Faces
    situation: Situation
    puzzle: Puzzle | None = None
    """None for a mistake from My hands."""

    @property
    def hand(self) -> Hand:
        return Hand(self.situation.variant, (self.kept,) if self.kept else (), self.roll)

    @property
    def best(self) -> Faces:
        return self.situation.play.best(self.kept, self.roll)

    def worth(self, keep: Faces) -> float:
        return self.situation.worth(self.kept + keep)

    def cost(self, keep: Faces) -> float:
        return self.situation.cost(self.kept + keep, instead_of=self.kept + self.best)

    def mark(self, keep: Faces) -> Mark:
        """Raises Refused if these dice cannot be kept."""
        self.hand.keep(keep)
        if not (cost := self.cost(keep)):
            return "best"
        if self.situation.unit == "Win":
            return "close" if cost <= CLOSE_WIN * self.worth(self.best) else "miss"
        return "close" if cost <= CLOSE_STAKE * self.situation.swing else "miss"


def of_puzzle(puzzle: Puzzle) -> Problem:
    situation = Situation(to_beat=puzzle.beat or NO_QUALI)
    return Problem(puzzle.id, puzzle.kept, puzzle.roll, situation, puzzle)


def of_mistake(hand: Played, choice: Judged) -> Problem:
    pick = choice.pick
    return Problem(f"hand-{hand.id}-{pick.step}", pick.kept, pick.roll, hand.review.situation)


def find(problem_id: str, player: PlayerId) -> Problem | None:
    """A mistake is found only by the player who made it, and only until its table is pruned."""
    if puzzle := pool().get(problem_id):
        return of_puzzle(puzzle)
    match = re.fullmatch(r"hand-([0-9]{1,18})-[0-9]", problem_id)
    if not (hand := match and history.one(player, int(match[1]))):
        return None
    mistakes = (of_mistake(hand, choice) for choice in hand.review.choices if choice.cost)
    return next((problem for problem in mistakes if problem.id == problem_id), None)
