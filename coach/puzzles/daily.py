"""A player's Daily: answering it, their streak, and how everyone else did."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from django.db.models import Count
from django.db.models.functions import Length
from django.utils import timezone

from coach.models import Answer, Daily
from coach.puzzles import answering, days, misses, problems
from coach.puzzles.days import ONE_DAY
from coach.puzzles.pool import A_DAY
from coach.puzzles.problems import MARKS, Mark, Problem
from tables.rules.values import Faces, PlayerId, Refused, Value

# A Daily that runs past midnight still extends the streak, if finished within this time.
GRACE = timedelta(hours=1)
KEY_OFFER_STREAK = 3


class Streak(Value, frozen=True):
    days: frozenset[date]
    current: int
    longest: int


class Progress(Value, frozen=True):
    today: date
    marks: list[Mark]
    streak: int

    @property
    def left(self) -> int:
        return A_DAY - len(self.marks)


def progress(player: PlayerId, today: date) -> Progress:
    return Progress(today, marks(player, today), streak(player, today).current)


def problem(day: date, place: int) -> Problem:
    """Places count from 1."""
    return problems.of_puzzle(days.puzzles(day)[place - 1])


def marks(player: PlayerId, day: date) -> list[Mark]:
    letters = Daily.objects.filter(player=player, day=day).values_list("marks", flat=True).first()
    return spelt_out(letters or "")


def spelt_out(letters: str) -> list[Mark]:
    return [MARKS[letter] for letter in letters]


def answer_to(player: PlayerId, day: date, place: int) -> Answer | None:
    asked = problem(day, place).id
    return Answer.objects.filter(player=player, puzzle=asked, attempt=str(day)).first()


def answer(player: PlayerId, day: date, place: int, keep: Faces, today: date) -> Answer:
    """Saves and returns the answer, or returns the earlier one if there is one. Raises Refused."""
    days.require_begun(day)
    asked, now = problem(day, place), timezone.now()
    mark = asked.mark(keep)
    with answering.locked_as_player(player):
        if earlier := answer_to(player, day, place):
            return earlier
        defaults = {"begun_in_time": now if day >= today else None}
        daily, _ = Daily.objects.get_or_create(defaults, player_id=player, day=day)
        if place != len(daily.marks) + 1:
            raise Refused("Answer the Daily’s puzzles in order. Reload to go on with it.")
        daily.marks += mark[0]
        if place == A_DAY:
            just_begun = daily.begun_in_time is not None and now - daily.begun_in_time <= GRACE
            daily.score = spelt_out(daily.marks).count("best")
            daily.in_streak = day >= today or just_begun
        daily.save()
        misses.note(player, asked, today, right=mark == "best")
        return answering.save(player, asked, str(day), keep, mark, daily)


def streak(player: PlayerId, today: date) -> Streak:
    """A streak ends once a whole day is missed. A time zone change can put tomorrow in it."""
    played = Daily.objects.filter(player=player, in_streak=True).order_by("day")
    runs: dict[date, int] = {}
    for day in played.values_list("day", flat=True):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    alive = (run for day, run in runs.items() if day >= today - ONE_DAY)
    return Streak(frozenset(runs), max(alive, default=0), max(runs.values(), default=0))


def scores(day: date) -> list[int]:
    """Returns how many players finished the day with each score, indexed by score."""
    finished = Daily.objects.filter(day=day, score__isnull=False)
    counts = dict(finished.values_list("score").annotate(players=Count("*")))
    return [counts.get(score, 0) for score in range(A_DAY + 1)]


def marks_of(players: Collection[str], day: date) -> dict[str, list[Mark]]:
    """Returns the marks of each of these players who has started that day, in one query."""
    begun = Daily.objects.filter(day=day, player__in=players).values_list("player", "marks")
    return {player: spelt_out(letters) for player, letters in begun}


def possessions(player: PlayerId) -> list[str]:
    # The player's time zone is unknown here, so this uses the earliest date on Earth.
    current = streak(player, days.on_earth()[0]).current
    return [f"Your streak of {current} days"] if current >= KEY_OFFER_STREAK else []


def faults() -> Iterator[str]:
    counted = Daily.objects.annotate(answered=Count("answers"))
    for daily in counted.exclude(answered=Length("marks")):
        yield f"The Daily of {daily} has {len(daily.marks)} marks for {daily.answered} answers."
