"""The endless stream: new puzzles near a player's rating, alternating with retries of misses."""

from datetime import date, timedelta
from random import Random

from coach.models import Answer, PuzzleRating
from coach.puzzles import answering, days, misses, problems, ratings
from coach.puzzles.pool import Puzzle, pool
from coach.puzzles.problems import Problem
from tables.rules.values import Faces, PlayerId, Refused, Translatable, Value

RATED = 0
# The stream aims a little below the player's rating, so that more answers are right than wrong.
EASIER = 80
NEAREST = 40
# The stream skips the puzzles of the Dailies at these offsets, in days from today.
SPARED = range(-1, 8)
NOT_DUE = Translatable("That puzzle is not due just now.")


class Turn(Value, frozen=True):
    problem: Problem
    attempt: int = RATED
    missed_on: date | None = None


def next_turn(player: PlayerId, today: date, offset: timedelta) -> Turn:
    """Picks the next turn without writing. Retries alternate with new puzzles, if any remain."""
    answers = Answer.objects.filter(player=player).order_by("id").values_list("puzzle", "gain")
    answered = list(answers)
    retry = next(misses.due(player, today, offset), None)
    new = _new_puzzle(player, [puzzle for puzzle, _ in answered], today)
    just_retried = bool(answered) and answered[-1][1] is None
    if retry and not (new and just_retried):
        problem, missed_on = retry
        return Turn(problem, _next_attempt(player, problem), missed_on)
    if new:
        return Turn(problems.of_puzzle(new))
    old = problems.of_puzzle(Random(f"{player} {len(answered)}").choice(list(pool().values())))
    return Turn(old, _next_attempt(player, old))


def turn_at(
    player: PlayerId, problem: Problem, attempt: int, today: date, offset: timedelta
) -> Turn:
    """Returns the unanswered turn that a URL names. Raises Refused if it is not on offer."""
    if attempt == RATED and problem.puzzle:
        return Turn(problem)
    if attempt == _next_attempt(player, problem):
        for retry, missed_on in misses.due(player, today, offset):
            if retry.id == problem.id:
                return Turn(problem, attempt, missed_on)
        if next_turn(player, today, offset) == Turn(problem, attempt):
            return Turn(problem, attempt)
    raise Refused(NOT_DUE)


def answer_to(player: PlayerId, problem: Problem, attempt: int) -> Answer | None:
    if attempt == RATED:
        return answering.first_answer(player, problem)
    return Answer.objects.filter(player=player, puzzle=problem.id, attempt=str(attempt)).first()


def answer(player: PlayerId, turn: Turn, keep: Faces, today: date) -> Answer:
    """Saves and returns the answer, or returns the earlier one if there is one. Raises Refused."""
    problem, mark = turn.problem, turn.problem.mark(keep)
    with answering.locked_as_player(player):
        if earlier := answer_to(player, problem, turn.attempt):
            return earlier
        if turn.missed_on:
            misses.note_retry(player, problem, turn.missed_on, today, right=mark == "best")
        else:
            misses.note(player, problem, today, right=mark == "best")
        return answering.save(player, problem, str(turn.attempt), keep, mark)


def _next_attempt(player: PlayerId, problem: Problem) -> int:
    return Answer.objects.filter(player=player, puzzle=problem.id).count() + 1


def _new_puzzle(player: PlayerId, answered: list[str], today: date) -> Puzzle | None:
    """Picks an unseen puzzle near the player's rating, avoiding the last theme if possible."""
    soon = (today + timedelta(ahead) for ahead in SPARED)
    taken = {*answered, *(puzzle.id for day in soon for puzzle in days.puzzles(day))}
    current_ratings = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    target = (ratings.of(player) or ratings.NEWCOMER) - EASIER
    free = [puzzle for puzzle_id, puzzle in pool().items() if puzzle_id not in taken]
    free.sort(key=lambda puzzle: abs(current_ratings.get(puzzle.id, puzzle.difficulty) - target))
    last = pool().get(answered[-1]) if answered else None
    near = free[:NEAREST]
    fresh = [puzzle for puzzle in near if last is None or puzzle.theme != last.theme] or near
    # Seeding per puzzle keeps the pick stable across reloads while others' answers shift ratings.
    return min(fresh, key=lambda puzzle: Random(f"{player} {puzzle.id}").random(), default=None)
