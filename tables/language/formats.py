"""Numbers, lists, dates and the direction of text, as the reader's language has them."""

import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta, tzinfo
from functools import reduce
from typing import Literal

from babel import Locale, dates, lists, numbers
from django.utils import timezone
from django.utils.translation import to_locale

from tables.language.current import ENGLISH, current_language, gettext, per_language, pgettext
from tables.rules.values import Translatable

# Unicode's isolates. What is between one of the first two and the last is laid out by itself.
_LEFT_TO_RIGHT, _EITHER_WAY, _END = "\u2066", "\u2068", "\u2069"


@per_language()
def locale() -> Locale:
    language = current_language()
    return Locale.parse("en_GB" if language == ENGLISH else to_locale(language))


@per_language()
def is_right_to_left() -> bool:
    return locale().text_direction == "rtl"


def left_to_right(text: object) -> str:
    """For a code, or a figure with signs, whose parts Arabic would otherwise put in reverse."""
    return f"{_LEFT_TO_RIGHT}{text}{_END}" if is_right_to_left() else str(text)


def isolated(name: str) -> str:
    """For a name in plain text, so that it cannot reorder what is around it. HTML has <bdi>."""
    is_mixed = is_right_to_left() or any(
        unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name
    )
    return f"{_EITHER_WAY}{name}{_END}" if is_mixed else name


def number(whole: int) -> str:
    return str(whole) if -1000 < whole < 1000 else _grouped(whole)


@per_language(4096)
def _grouped(whole: int) -> str:
    return numbers.format_decimal(whole, locale=locale())


def signed(whole: int) -> str:
    return left_to_right(("+" if whole > 0 else "−") + number(abs(whole))) if whole else "0"


def decimal(digits: str) -> str:
    """Takes digits that have a full stop for their decimal point."""
    return digits.replace(".", numbers.get_decimal_symbol(locale()))


def percent(figure: str) -> str:
    """Adds the per cent sign."""
    return left_to_right(locale().percent_formats[None].pattern.replace("#,##0", figure))


def ordinal(place: int) -> str:
    # Translators: A place in a ranking. Unicode's rules for ordinals choose among these four, and
    # most languages only ever use "other".
    other = pgettext("ordinal: other", "{place}th")
    forms = {
        "one": pgettext("ordinal: one", "{place}st"),
        "two": pgettext("ordinal: two", "{place}nd"),
        "few": pgettext("ordinal: few", "{place}rd"),
    }
    return forms.get(locale().ordinal_form(place), other).format(place=place)


def listed(things: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """As in "1, 4 and 6"."""
    return lists.format_list(list(map(str, things)), style, locale())


def series(things: Iterable[object]) -> str:
    """As in "1, 4, 6"."""
    return pgettext("between the items of a list", ", ").join(map(str, things))


def sentences(each: Iterable[object]) -> str:
    """One after another. Chinese and Japanese put no space between them."""
    pattern = pgettext("one sentence after another", "{first} {second}")
    return reduce(lambda first, second: pattern.format(first=first, second=second), map(str, each))


def full_stop(heading: str) -> str:
    """Makes a sentence of it."""
    return pgettext("adds a full stop", "{sentence}.").format(sentence=heading)


def day(when: date, skeleton: str) -> str:
    """The skeleton names the fields, as in Unicode's CLDR: "MMMd" is "31 Dec" in English."""
    return dates.format_skeleton(skeleton, when, getattr(when, "tzinfo", None), locale=locale())


def time_of_day(when: datetime | time) -> str:
    zone: tzinfo | None = when.tzinfo
    return dates.format_time(when, "short", zone, locale())


def ago(when: datetime) -> str:
    if (passed := timezone.now() - when) < timedelta(minutes=1):
        return gettext("just now")
    return dates.format_timedelta(-passed, threshold=1, add_direction=True, locale=locale())


def translated(message: str, values: Mapping[str, object]) -> str:
    """A message from the rules, such as a refusal."""
    printed = {name: _printed(value) for name, value in values.items()}
    return gettext(message).format_map(printed) if printed else gettext(message)


def _printed(value: object) -> str:
    match value:
        case Translatable():
            return gettext(value)
        case int():
            return number(value)
        case date():
            return day(value, "yMMMMd")
        case time():
            return time_of_day(value)
        case tuple():
            return listed(map(_printed, value), "or")
    return isolated(str(value))
