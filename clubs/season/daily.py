"""The members' marks in today's Daily, and their scores in this week's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from coach.puzzles import daily
from coach.puzzles.pool import A_DAY
from tables.rules.values import Value

Marks = list[tuple[int, Sequence[str]]]


class Week(Value, frozen=True):
    # From Monday to Sunday.
    days: list[date]
    # (person id, marks) for each member who has begun today's, best first. "" is a puzzle to come.
    today: Marks
    # (person id, best keeps on each day or None, their sum) for each who has played, best first.
    scores: list[tuple[int, list[int | None], int]]


def week(people: Mapping[str, int], today: date) -> Week:
    """`people` maps each member's player to their person id."""
    days = [today + timedelta(day - today.weekday()) for day in range(7)]
    played: defaultdict[int, dict[date, Sequence[str]]] = defaultdict(dict)
    for player, day, marks in daily.marks_of(people, days):
        played[people[player]][day] = marks
    begun = [(person, theirs[today]) for person, theirs in played.items() if today in theirs]
    begun.sort(key=lambda it: (-it[1].count("best"), -it[1].count("close"), it[0]))
    scores = []
    for person, theirs in played.items():
        by_day = [theirs[day].count("best") if day in theirs else None for day in days]
        scores.append((person, by_day, sum(filter(None, by_day))))
    return Week(
        days,
        [(person, [*marks, *[""] * (A_DAY - len(marks))]) for person, marks in begun],
        sorted(scores, key=lambda it: (-it[2], it[0])),
    )
