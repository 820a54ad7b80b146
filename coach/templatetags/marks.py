"""The marks that puzzles earn, in words."""

from collections.abc import Iterable

from django import template

from tables.language import formats
from tables.language.current import pgettext

register = template.Library()


@register.filter
def mark_name(mark: str) -> str:
    return {
        "best": pgettext("mark for a puzzle", "best"),
        "close": pgettext("mark for a puzzle", "close"),
        "miss": pgettext("mark for a puzzle", "miss"),
    }.get(mark) or pgettext("a puzzle that is not answered yet", "to come")


@register.filter
def mark_names(marks: Iterable[str]) -> str:
    return formats.series(map(mark_name, marks))
