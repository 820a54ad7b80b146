"""A template with frozen values, which is a region of a screen or a part of one.

Rendering would be most of a move's cost, so a template is rendered with placeholders for its markup
values and cached as a stencil for all tables. It may only print such values, not inspect them.
A fragment keeps the language that it was first drawn in, so cache one only with `per_language`.
"""

import re
import secrets
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from html import escape
from operator import is_
from types import NoneType
from typing import Any, TypeVar, TypeVarTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from xxhash import xxh3_64_hexdigest

from tables.language.current import current_language, per_language, through_django
from tables.rules.values import Value, memoized

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_INDENTATION = re.compile(r"\s*\n\s*")
_PLACE = re.compile(r'<x-region id="([^"]+)"></x-region>')
# Random, so that no player's name can be mistaken for a placeholder.
_BLANK = secrets.token_hex(8)


class Fragment(Value, frozen=True, dict=True):
    # Without ".html". "party/lobby#guest" is the partial of that name in party/lobby.html.
    template: str
    values: dict[str, Hashable]

    def __hash__(self) -> int:
        return hash((self.template, *self.values.values()))

    def __str__(self) -> SafeString:
        """So that one fragment can be a value in another."""
        return self.html

    @memoized
    def html(self) -> SafeString:
        values = self.values
        shape = [_BLANK if type(value) in _MARKUP and value else value for value in values.values()]
        types = None if _PLAIN.issuperset(map(type, shape)) else _types(tuple(shape))
        parts: list[Any] = list(_stencil(self.template, tuple(values), types, *shape))
        for blank in range(1, len(parts), 2):
            value = values[parts[blank]]
            parts[blank] = value.html if type(value) is Fragment else value
        return SafeString("".join(parts).strip())

    @memoized
    def fingerprint(self) -> str:
        """A hash of the HTML, so that a region which the page has is not resent or replaced."""
        return xxh3_64_hexdigest(self.json)

    @memoized
    def json(self) -> msgspec.Raw:
        """The HTML as a JSON string, so that it is encoded once for all the pages that get it."""
        # msgspec knows only the exact type str, and HTML is a subclass of it.
        return msgspec.Raw(msgspec.json.encode(str.__str__(self.html)))

    @memoized
    def places(self) -> list[str]:
        """The names of the regions that it holds places for."""
        return _PLACE.findall(self.html)

    @through_django
    def render(self, **more: object) -> SafeString:
        file, mark, partial = self.template.partition("#")
        html = render_to_string(f"{file}.html{mark}{partial}", self.values | more)
        return SafeString(_INDENTATION.sub(" ", html).strip())


_MARKUP = {Fragment, SafeString}
_PLAIN = {str, int, bool, NoneType}

Screen = dict[str, Fragment]
"""Regions by name. A region must come before those that are nested in it."""

LAYOUT = "layout"

drawing_cache = per_language(1024)
"""A small cache for a drawing that every page at a table needs after the same move."""


def once_a_move(draw: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Like `drawing_cache`, for arguments that cannot be hashed, such as a state. It remembers only
    each language's last call, by the arguments' identity, since a table's pages are drawn in turn.
    """
    last: dict[str, tuple[tuple[object, ...], T]] = {}

    @wraps(draw)
    def cached(*arguments: *Arguments) -> T:
        known = last.get(language := current_language())
        if known and all(map(is_, known[0], arguments)):
            return known[1]
        last[language] = arguments, (drawn := draw(*arguments))
        return drawn

    return cached


def fragment(template: str, /, **values: Hashable) -> Fragment:
    return Fragment(template, values)


NOTHING = fragment("components/text", text="")


def printed(value: object) -> SafeString:
    """Escapes a value as markup, so that each distinct value does not need its own stencil."""
    return SafeString(escape(str(value)))


def as_json(value: object) -> SafeString:
    return printed(msgspec.json.encode(value).decode())


def place_for(name: str) -> SafeString:
    return SafeString(f'<x-region id="{escape(name)}"></x-region>')


def in_place(name: str, screen: Screen) -> SafeString:
    """Renders a region with its nested regions filled in, for a full page load."""
    if (region := screen.get(name)) is None:
        return place_for(name)
    html = _PLACE.sub(lambda place: in_place(place[1], screen), region.html)
    return SafeString(
        f'<x-region id="{name}" data-fingerprint="{region.fingerprint}">{html}</x-region>'
    )


def joined(fragments: Iterable[Fragment]) -> SafeString:
    return SafeString("".join([part.html for part in fragments]))


def _types(value: object) -> object:
    """A cache key to separate equal values that print differently: True and 1, text and markup."""
    if type(value) in _PLAIN:
        return type(value)
    if isinstance(value, Fragment):
        return Fragment, value.html
    if isinstance(value, Value):
        return type(value), *map(_types, msgspec.structs.astuple(value))
    if isinstance(value, tuple):
        return type(value), *map(_types, value)
    return type(value), repr(value)


@per_language(8192)
def _stencil(template: str, names: tuple[str, ...], types: object, *shape: Hashable) -> list[str]:
    """Pieces of HTML, with the name of a value between each two.

    `types` is only part of the cache's key: `typed` does not look inside a value.
    """
    values = dict(zip(names, shape, strict=True))
    blanks = {name: f"{_BLANK}{name}{_BLANK}" for name, value in values.items() if value is _BLANK}
    return Fragment(template, values).render(**blanks).split(_BLANK)
