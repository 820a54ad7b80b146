"""Sentences about players, which call the reader "you". Names are always escaped."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from tables.rules.codes import spaced
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Faces, SeatId

# The size of the caches of per-player markup, which all of a process's tables share.
PLAYERS = 16_384

_NAME = '<bdi translate="no">{}</bdi>'
_SAFE = {SafeString, int}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_VERB_FORMS = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")


def fill(sentence: str, *values: object) -> SafeString:
    """A faster `format_html`. Django's spends two thirds of its time looking for lazy text."""
    safe = [value if type(value) in _SAFE else escape(str(value)) for value in values]
    return SafeString(sentence.format(*safe))


def name(who: Who, me: SeatId | None, you: str = "you") -> SafeString:
    return _bold("{}", you) if who.seat == me else _bold(_NAME, who.label)


@lru_cache(PLAYERS, typed=True)
def _bold(markup: str, text: str) -> SafeString:
    return fill(f"<b>{markup}</b>", text)


def table_name(code: str) -> SafeString:
    return fill('Table <span translate="no">{}</span>', spaced(code))


def reader(who: Who, me: SeatId | None) -> SeatId | None:
    """Returns `me` only if it is `who`, so that all other readers share one cached sentence."""
    return me if me == who.seat else None


def say(who: Who, me: SeatId | None, words: str, *values: object) -> SafeString:
    """A sentence with `who` as its subject. In "[roll|rolls]", the first form is for "You"."""
    return fill(_conjugated(words, who.seat == me), name(who, me, "You"), *values)


@lru_cache(1024)
def _conjugated(words: str, with_you: bool) -> str:
    return "{} " + _VERB_FORMS.sub(lambda forms: forms[1 if with_you else 2], words)


def whose(who: Who, me: SeatId | None, your: str = "your") -> SafeString:
    return fill("{}", your) if who.seat == me else fill(f"{_NAME}’s", who.label)


def names(people: Sequence[Who], me: SeatId | None, you: str = "you") -> SafeString:
    """Lists the reader first. Three or more names are shortened to one name and "2 others"."""
    listed = [name(who, me, you) for who in sorted(people, key=lambda who: who.seat != me)]
    if len(listed) > 2:
        listed[1:] = [fill("{} others", len(listed) - 1)]
    return SafeString(" and ".join(listed))


def faces(dice: Faces) -> str:
    return ", ".join(map(str, dice)) if len(dice) > 1 else f"a {dice[0]}"


def medal(place: int) -> str:
    return _MEDALS.get(place, f"{place}.")


def signed(chips: Chips) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"
