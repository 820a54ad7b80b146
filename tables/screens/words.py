"""Sentences as markup, with players' names in them. Their values are always escaped."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from tables.language import formats, naming
from tables.language.current import gettext as _
from tables.language.current import ngettext, per_language, pgettext
from tables.rules.codes import spaced
from tables.rules.seating.state import Who
from tables.rules.values import Faces, SeatId

# The size of the caches of per-player markup, which all of a process's tables share.
PLAYERS = 16_384

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

# Up to this many letters, a name is never cut short in a sentence.
_SHORT_NAME = 12


def fill(sentence: str, /, *values: object, **named: object) -> SafeString:
    """A faster `format_html`. Django's spends two thirds of its time looking for lazy text."""
    safe = {name: _safe(value) for name, value in named.items()}
    return SafeString(sentence.format(*map(_safe, values), **safe))


def _safe(value: object) -> str:
    if type(value) is SafeString:
        return value
    return formats.number(value) if type(value) is int else escape(str(value))


@lru_cache(PLAYERS, typed=True)
def bdi(name: str) -> SafeString:
    """For what someone typed, so that it is never translated and cannot reorder its sentence."""
    long = SafeString(' class="long"' if len(name) > _SHORT_NAME else "")
    return fill('<bdi translate="no"{}>{}</bdi>', long, name)


def plain_name(who: Who) -> SafeString:
    return bdi(naming.bare_label(who))


def sentences(*each: str) -> SafeString:
    return SafeString(formats.sentences(map(_safe, each)))


def with_a_lead(lead: str, rest: str) -> SafeString:
    """A sentence in bold, and what follows it."""
    return sentences(fill("<b>{}</b>", lead), rest)


@per_language(PLAYERS)
def name(who: Who) -> SafeString:
    return fill("<b>{}</b>", plain_name(who))


def code(text: str) -> SafeString:
    return fill('<span translate="no">{}</span>', spaced(text))


@per_language(4096)
def table_name(text: str) -> SafeString:
    return fill(_("Table {code}"), code=code(text))


def reader(who: Who, me: SeatId | None) -> SeatId | None:
    """Returns `me` only if it is `who`, so that all other readers share one cached sentence."""
    return me if me == who.seat else None


def say(who: Who, me: SeatId | None, yours: str, theirs: str, **values: object) -> SafeString:
    """One of two sentences, by whether it is about the reader. The second has a {name}."""
    return fill(yours, **values) if who.seat == me else fill(theirs, name=name(who), **values)


def names(people: Sequence[Who], me: SeatId | None = None, you: str = "") -> SafeString:
    """Lists the reader first. Three or more names are shortened to one name and "2 others"."""
    # Translators: The reader, first in a list of names such as "You and Ann".
    reader = fill("<b>{}</b>", you or pgettext("in a list of names", "You"))
    listed = [name(who) for who in people if who.seat != me]
    listed = [reader, *listed] if len(listed) < len(people) else listed
    if (others := len(listed) - 1) > 1:
        text = ngettext("{name} and {count} other", "{name} and {count} others", others)
        return fill(text, name=listed[0], count=others)
    return (
        fill(_("{name} and {other}"), name=listed[0], other=listed[1])
        if others > 0
        else SafeString("".join(listed))
    )


def awaited(people: Sequence[Who], me: SeatId | None) -> SafeString:
    """Names for a sentence that begins "Waiting for"."""
    return names(people, me, pgettext("after “Waiting for”", "you"))


@per_language(1024)
def faces(dice: Faces) -> str:
    return formats.series(dice) if len(dice) > 1 else one_die(dice[0])


def one_die(face: int) -> str:
    # Translators: One die, as in "Ann rolls a 5" or "You still need a 4".
    return _("a {face}").format(face=face)


def points(count: int) -> str:
    # Translators: Short for points.
    return ngettext("{count} pt", "{count} pts", count).format(count=count)


def medal(place: int) -> str:
    return _MEDALS.get(place, f"{place}.")
