"""The endless stream: puzzles near a player's rating, in turn with those that have come back."""

from datetime import date, timedelta
from random import Random

from coach.models import Answer, PuzzleRating
from coach.puzzles import answering, days, misses, problems, ratings
from coach.puzzles.pool import Puzzle, pool
from coach.puzzles.problems import Problem
from tables.rules.values import Faces, PlayerId, Refused, Value

RATED = 0
# The stream aims a little below the player's rating, so that more answers are right than wrong.
EASIER = 80
NEAREST = 40
# It leaves alone the Dailies from yesterday's to next week's.
SPARED = range(-1, 8)
NOT_DUE = "That puzzle is not due just now."


class Turn(Value, frozen=True):
    problem: Problem
    attempt: int = RATED
    missed_on: date | None = None


def next_turn(player: PlayerId, today: date, offset: timedelta) -> Turn:
    """Asking changes nothing. A return never follows a return while there is anything new."""
    given = Answer.objects.filter(player=player).order_by("id").values_list("puzzle", "gain")
    answered = list(given)
    returning = next(misses.due(player, today, offset), None)
    new = _new_puzzle(player, [puzzle for puzzle, _ in answered], today)
    just_returned = bool(answered) and answered[-1][1] is None
    if returning and not (new and just_returned):
        problem, missed_on = returning
        return Turn(problem, _next_attempt(player, problem), missed_on)
    if new:
        return Turn(problems.of_puzzle(new))
    old = problems.of_puzzle(Random(f"{player} {len(answered)}").choice(list(pool().values())))
    return Turn(old, _next_attempt(player, old))


def turn_at(
    player: PlayerId, problem: Problem, attempt: int, today: date, offset: timedelta
) -> Turn:
    """The unanswered turn that an address names. Refused if the stream would not offer it."""
    if attempt == RATED and problem.puzzle:
        return Turn(problem)
    if attempt == _next_attempt(player, problem):
        for returning, missed_on in misses.due(player, today, offset):
            if returning.id == problem.id:
                return Turn(problem, attempt, missed_on)
        if next_turn(player, today, offset) == Turn(problem, attempt):
            return Turn(problem, attempt)
    raise Refused(NOT_DUE)


def answer_to(player: PlayerId, problem: Problem, attempt: int) -> Answer | None:
    if attempt == RATED:
        return answering.first_answer(player, problem)
    return Answer.objects.filter(player=player, puzzle=problem.id, attempt=str(attempt)).first()


def answer(player: PlayerId, turn: Turn, keep: Faces, today: date) -> Answer:
    """The answer that stands, which is an earlier one if there is one. Raises Refused."""
    problem, mark = turn.problem, turn.problem.mark(keep)
    with answering.as_player(player):
        if earlier := answer_to(player, problem, turn.attempt):
            return earlier
        if turn.missed_on:
            misses.note_return(player, problem, turn.missed_on, today, right=mark == "best")
        else:
            misses.note(player, problem, today, right=mark == "best")
        return answering.save(player, problem, str(turn.attempt), keep, mark)


def _next_attempt(player: PlayerId, problem: Problem) -> int:
    return Answer.objects.filter(player=player, puzzle=problem.id).count() + 1


def _new_puzzle(player: PlayerId, answered: list[str], today: date) -> Puzzle | None:
    """One of the nearest, and if possible not of the last one's theme."""
    soon = (today + timedelta(ahead) for ahead in SPARED)
    taken = {*answered, *(puzzle.id for day in soon for puzzle in days.puzzles(day))}
    moved = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    aim = (ratings.of(player) or ratings.NEWCOMER) - EASIER
    free = [puzzle for puzzle_id, puzzle in pool().items() if puzzle_id not in taken]
    free.sort(key=lambda puzzle: abs(moved.get(puzzle.id, puzzle.difficulty) - aim))
    last = pool().get(answered[-1]) if answered else None
    near = free[:NEAREST]
    fresh = [puzzle for puzzle in near if last is None or puzzle.theme != last.theme] or near
    # A draw for each, so that other players' answers seldom change what a reload shows.
    return min(fresh, key=lambda puzzle: Random(f"{player} {puzzle.id}").random(), default=None)
