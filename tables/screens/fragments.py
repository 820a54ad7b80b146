"""A template with frozen values, which is a region of a screen or a part of one.

Running a template is most of what a move would cost. So markup among the values, which a template
may only print, is left blank while it runs, and the result is a stencil that every table can fill.
"""

import re
import secrets
from collections.abc import Hashable, Iterable
from functools import lru_cache
from html import escape
from types import NoneType

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from xxhash import xxh3_64_hexdigest

from tables.rules.values import Value, memoized

_INDENTATION = re.compile(r"\s*\n\s*")
_PLACE = re.compile(r'<x-region id="([^"]+)"></x-region>')
# Random, so that nobody's name can pass for a blank.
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
        return SafeString((_stencil(self.template, tuple(values), types, *shape) % values).strip())

    @memoized
    def fingerprint(self) -> str:
        """A page is sent no region that it has, and after reconnecting replaces none."""
        return xxh3_64_hexdigest(self.html.encode())

    @memoized
    def places(self) -> list[str]:
        """The names of the regions that it holds places for."""
        return _PLACE.findall(self.html)

    def render(self, **more: object) -> SafeString:
        file, mark, partial = self.template.partition("#")
        html = render_to_string(f"{file}.html{mark}{partial}", self.values | more)
        return SafeString(_INDENTATION.sub(" ", html).strip())


_MARKUP = {Fragment, SafeString}
_PLAIN = {str, int, bool, NoneType}

Screen = dict[str, Fragment]
"""Regions by name. One that holds places for others comes before them."""

LAYOUT = "layout"

drawing_cache = lru_cache(maxsize=512, typed=True)
"""A small cache for a drawing that every page at a table needs after the same move."""


def fragment(template: str, /, **values: Hashable) -> Fragment:
    return Fragment(template, values)


NOTHING = fragment("components/text", text="")


def printed(value: object) -> SafeString:
    """Text as markup, for what differs too often to deserve a stencil of its own."""
    return SafeString(escape(str(value)))


def as_json(value: object) -> SafeString:
    return printed(msgspec.json.encode(value).decode())


def place_for(name: str) -> SafeString:
    return SafeString(f'<x-region id="{escape(name)}"></x-region>')


def in_place(name: str, screen: Screen) -> SafeString:
    """A region with all that its places hold, for a whole page."""
    if (region := screen.get(name)) is None:
        return place_for(name)
    html = _PLACE.sub(lambda place: in_place(place[1], screen), region.html)
    return SafeString(
        f'<x-region id="{name}" data-fingerprint="{region.fingerprint}">{html}</x-region>'
    )


def joined(fragments: Iterable[Fragment]) -> SafeString:
    return SafeString("".join([part.html for part in fragments]))


def _types(value: object) -> object:
    """What tells apart values that are equal but print differently: True and 1, text and markup."""
    if type(value) in _PLAIN:
        return type(value)
    if isinstance(value, Fragment):
        return Fragment, value.html
    if isinstance(value, Value):
        return type(value), *map(_types, msgspec.structs.astuple(value))
    if isinstance(value, tuple):
        return type(value), *map(_types, value)
    return type(value), repr(value)


@lru_cache(maxsize=4096, typed=True)
def _stencil(template: str, names: tuple[str, ...], types: object, *shape: Hashable) -> str:
    """`types` is only part of the cache's key: `typed` does not look inside a value."""
    values = dict(zip(names, shape, strict=True))
    blanks = {name: f"{_BLANK}{name};" for name, value in values.items() if value is _BLANK}
    stencil = Fragment(template, values).render(**blanks).replace("%", "%%")
    for name, blank in blanks.items():
        stencil = stencil.replace(blank, f"%({name})s")
    return stencil
