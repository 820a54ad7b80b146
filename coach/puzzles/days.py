"""The Daily's calendar: which day it is for a player, and which puzzles a day has."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from django.utils import timezone

from coach.puzzles.pool import A_DAY, DAYS, Puzzle, pool
from tables.rules.values import Refused

FIRST = date(2026, 1, 1)
ONE_DAY = timedelta(days=1)
# calendar.js stores the browser's UTC offset in this cookie, in minutes.
COOKIE = "midnight_utc_offset"
OFFSETS = range(-12 * 60, 14 * 60 + 1)


def offset(cookies: Mapping[str, str]) -> timedelta:
    """Returns the browser's UTC offset, or zero if the cookie is missing or invalid."""
    value = cookies.get(COOKIE, "")
    is_valid = re.fullmatch(r"-?[0-9]{1,3}", value) and int(value) in OFFSETS
    return timedelta(minutes=int(value) if is_valid else 0)


def today(cookies: Mapping[str, str]) -> date:
    return (timezone.now() + offset(cookies)).date()


def on_earth() -> tuple[date, date]:
    """Returns today's date in the time zones furthest behind and furthest ahead."""
    first, last = (timezone.now() + timedelta(minutes=OFFSETS[end]) for end in (0, -1))
    return first.date(), last.date()


def read(typed: str) -> date:
    """Raises Refused."""
    day = None
    if parts := re.fullmatch(r"([0-9]{4})[-/.]?([0-9]{1,2})[-/.]?([0-9]{1,2})", typed.strip()):
        with suppress(ValueError):
            day = date(*map(int, parts.groups()))
    if day is None:
        raise Refused("That is not a date. Write one as year, month and day, as in 2027-01-31.")
    if day < FIRST:
        raise Refused(f"The first Daily was on {FIRST.day} {FIRST:%B %Y}.")
    return day


def require_begun(day: date) -> None:
    if day > on_earth()[1]:
        raise Refused("It is not that day anywhere on Earth yet.")


def number(day: date) -> int:
    return (day - FIRST).days + 1


def puzzles(day: date) -> list[Puzzle]:
    """Returns the day's puzzles, easiest first."""
    start = (number(day) - 1) % DAYS * A_DAY
    return list(pool().values())[start : start + A_DAY]
