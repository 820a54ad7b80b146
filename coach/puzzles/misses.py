"""Spaced repetition: a missed problem is asked again one, three and seven days later."""

from collections.abc import Iterator
from datetime import date, timedelta

from coach.models import Miss
from coach.puzzles import problems
from coach.puzzles.days import ONE_DAY
from coach.puzzles.problems import Problem
from coach.review import history, summary
from tables.rules.values import PlayerId

AFTER = tuple(timedelta(days) for days in (1, 3, 7))
# The WORST mistakes of the last HANDS hands are retried, if they cost COSTLY of the swing or more.
HANDS, WORST, COSTLY = 100, 5, 0.02


def due(player: PlayerId, today: date, offset: timedelta) -> Iterator[tuple[Problem, date]]:
    """Yields each due problem with the day it was missed, the longest overdue first."""
    known = list(Miss.objects.filter(player=player, due__lte=today).order_by("due", "id"))
    for miss in known:
        if problem := problems.find(miss.puzzle, player):
            yield problem, miss.missed_on
    yield from _new_mistakes(player, today, offset)


def note(player: PlayerId, problem: Problem, today: date, *, right: bool) -> None:
    """Schedules retries after a wrong answer. An early right answer changes no due date."""
    if not right:
        _schedule(player, problem, today, passes=0, today=today)


def note_retry(
    player: PlayerId, problem: Problem, missed_on: date, today: date, *, right: bool
) -> None:
    """Records the answer to a scheduled retry. A wrong answer restarts the schedule."""
    miss = Miss.objects.filter(player=player, puzzle=problem.id).first()
    if right:
        _schedule(player, problem, missed_on, (miss.passes if miss else 0) + 1, today)
    else:
        note(player, problem, today, right=False)


def _schedule(
    player: PlayerId, problem: Problem, missed_on: date, passes: int, today: date
) -> None:
    # A player who has been away gets one retry a day, not all three at once.
    when = max(missed_on + AFTER[passes], today + ONE_DAY) if passes < len(AFTER) else None
    defaults = {"missed_on": missed_on, "passes": passes, "due": when}
    Miss.objects.update_or_create(defaults, player_id=player, puzzle=problem.id)


def _new_mistakes(
    player: PlayerId, today: date, offset: timedelta
) -> Iterator[tuple[Problem, date]]:
    """Yields due mistakes from My hands that have no Miss row. Answering one creates its row."""
    hands = [hand for hand in history.latest(player, HANDS) if hand.own]
    worst = [
        (problems.of_mistake(hand, choice), (hand.at + offset).date())
        for hand, choice in summary.mistakes(hands)[:WORST]
        if choice.cost >= COSTLY * hand.review.situation.swing
    ]
    begun = Miss.objects.filter(player=player, puzzle__in=[problem.id for problem, _ in worst])
    known = set(begun.values_list("puzzle", flat=True))
    for problem, made_on in worst:
        if problem.id not in known and made_on + AFTER[0] <= today:
            yield problem, made_on
