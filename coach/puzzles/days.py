"""The Daily's calendar: which day it is for a player, and which puzzles a day has."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from django.utils import timezone

from coach.puzzles import dealing
from coach.puzzles.pool import DAYS, Puzzle
from tables.players import zones
from tables.rules.values import Refused

FIRST = date(2026, 1, 1)
# Until this day, each Daily is as the pool lists it.
BALANCED_FROM = date(2027, 1, 4)
ONE_DAY = timedelta(days=1)


def today(cookies: Mapping[str, str]) -> date:
    return today_at(zones.offset(cookies))


def today_at(offset: timedelta) -> date:
    return (timezone.now() + offset).date()


def read(typed: str) -> date:
    """Raises Refused."""
    day = None
    if parts := re.fullmatch(r"(\d{4})[-/.]?(\d{1,2})[-/.]?(\d{1,2})", typed.strip()):
        with suppress(ValueError):
            day = date(*map(int, parts.groups()))
    if day is None:
        raise Refused("That is not a date. Write one as year, month and day, as in 2027-01-31.")
    if day < FIRST:
        raise Refused("The first Daily was on {day}.", day=FIRST)
    return day


def require_begun(day: date) -> None:
    if day > today_at(zones.FURTHEST_AHEAD):
        raise Refused("It is not that day anywhere on Earth yet.")


def number(day: date) -> int:
    return (day - FIRST).days + 1


def puzzles(day: date) -> list[Puzzle]:
    """Returns the day's puzzles, easiest first."""
    if day < BALANCED_FROM:
        return dealing.listed(_in_the_cycle(day))
    return dealing.balanced(_in_the_cycle(day), since=_in_the_cycle(BALANCED_FROM))


def puzzles_begun_with(day: date, answered: list[str]) -> list[Puzzle]:
    """A site that is upgraded late has gone on dealing as listed, and a Daily begun so stays so."""
    if answered == [puzzle.id for puzzle in puzzles(day)[: len(answered)]]:
        return puzzles(day)
    return dealing.listed(_in_the_cycle(day))


def _in_the_cycle(day: date) -> int:
    return (number(day) - 1) % DAYS
