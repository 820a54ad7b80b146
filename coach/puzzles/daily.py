"""A player's Daily: answering it, and how everyone else did."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from django.db.models import Count
from django.db.models.functions import Length
from django.utils import timezone

from coach.models import Answer, Daily
from coach.puzzles import answering, days, misses, problems, streaks
from coach.puzzles.pool import A_DAY
from coach.puzzles.problems import MARKS, Mark, Problem
from tables.models import sql
from tables.players.profiles import Profile
from tables.rules.values import Faces, PlayerId, Refused, Value

# A Daily that runs past midnight counts for the day before, if finished within this time.
GRACE = timedelta(hours=1)


class Progress(Value, frozen=True):
    today: date
    marks: list[Mark]
    streak: int

    @property
    def left(self) -> int:
        return A_DAY - len(self.marks)


def progress(player: Profile, offset: timedelta) -> Progress:
    today = days.today_at(offset)
    if not (player.is_stored and _any_daily(player.id)):
        return Progress(today, [], 0)
    return Progress(today, marks(player.id, today), streaks.of(player.id, offset).current)


@sql.prepared
def _any_daily(player: PlayerId) -> sql.Query:
    return Daily.objects.filter(player=player).values_list("id")[:1]


def problem(player: PlayerId, day: date, place: int) -> Problem:
    """Places count from 1."""
    answers = Answer.objects.filter(player=player, attempt=str(day)).order_by("id")
    puzzles = days.puzzles_begun_with(day, list(answers.values_list("puzzle", flat=True)))
    return problems.of_puzzle(puzzles[place - 1])


def marks(player: PlayerId, day: date) -> list[Mark]:
    letters = Daily.objects.filter(player=player, day=day).values_list("marks", flat=True).first()
    return spelt_out(letters or "")


def spelt_out(letters: str) -> list[Mark]:
    return [MARKS[letter] for letter in letters]


def answer_to(player: PlayerId, day: date, place: int) -> Answer | None:
    asked = problem(player, day, place).id
    return Answer.objects.filter(player=player, puzzle=asked, attempt=str(day)).first()


def answer(player: PlayerId, day: date, place: int, keep: Faces, offset: timedelta) -> Answer:
    """Saves and returns the answer, or returns the earlier one if there is one. Raises Refused."""
    days.require_begun(day)
    asked, now, today = problem(player, day, place), timezone.now(), days.today_at(offset)
    mark = asked.mark(keep)
    with answering.locked_as_player(player):
        if earlier := answer_to(player, day, place):
            return earlier
        daily, _ = Daily.objects.get_or_create(player_id=player, day=day)
        if place != len(daily.marks) + 1:
            raise Refused("Answer the Daily’s puzzles in order. Reload to go on with it.")
        daily.marks += mark[0]
        if daily.taken_up_at is None or now - daily.taken_up_at > GRACE:
            daily.taken_up_at = now
        if place == A_DAY:
            daily.score = spelt_out(daily.marks).count("best")
            daily.counts_for = (daily.taken_up_at + offset).date()
            daily.in_streak = day >= daily.counts_for
            daily.utc_offset = offset // timedelta(minutes=1)
        daily.save()
        misses.note(player, asked, today, right=mark == "best")
        return answering.save(player, asked, str(day), keep, mark, daily)


def scores(day: date) -> list[int]:
    """Returns how many players finished the day with each score, indexed by score."""
    finished = Daily.objects.filter(day=day, score__isnull=False)
    counts = dict(finished.values_list("score").annotate(players=Count("*")))
    return [counts.get(score, 0) for score in range(A_DAY + 1)]


def marks_of(players: Collection[str], on: Collection[date]) -> list[tuple[str, date, list[Mark]]]:
    """The marks of each of these players on each of these days that they have begun."""
    begun = Daily.objects.filter(day__in=on, player__in=players)
    rows = begun.values_list("player", "day", "marks")
    return [(player, day, spelt_out(letters)) for player, day, letters in rows]


def faults() -> Iterator[str]:
    counted = Daily.objects.annotate(answered=Count("answers"))
    for daily in counted.exclude(answered=Length("marks")):
        yield f"The Daily of {daily} has {len(daily.marks)} marks for {daily.answered} answers."
