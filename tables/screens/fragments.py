"""A template with frozen values: equal fragments are never sent twice.

Running a template is most of what a move would cost. So markup among the values, which a template
may only print, is left blank while it runs, and the result is a stencil that every table can fill.
"""

import hashlib
import re
import secrets
from collections.abc import Hashable, Iterable
from functools import lru_cache
from html import escape

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.rules.values import Value, remembered

Values = tuple[tuple[str, Hashable], ...]

_INDENTATION = re.compile(r"\s*\n\s*")
_PLACE = re.compile(r'<x-region id="([^"]+)"')
# Random, so that nobody's name can pass for a blank.
_BLANK = secrets.token_hex(8)


class Fragment(Value, frozen=True, dict=True):
    template: str
    values: Values

    def __str__(self) -> SafeString:
        """So that one fragment can be a value in another."""
        return self.html

    @remembered
    def html(self) -> SafeString:
        shape, markup = list(self.values), {}
        for at, (name, value) in enumerate(self.values):
            if type(value) in _MARKUP and value:
                shape[at], markup[name] = (name, _BLANK), value
        return SafeString((_stencil(self.template, tuple(shape)) % markup).strip())

    @remembered
    def fingerprint(self) -> str:
        """Lets a page that has reconnected leave alone what it shows already."""
        return hashlib.blake2b(self.html.encode(), digest_size=5).hexdigest()

    @property
    def places(self) -> list[str]:
        """The names of the regions that it holds places for."""
        return _PLACE.findall(self.html)

    def render(self, **more: object) -> SafeString:
        html = render_to_string(f"{self.template}.html", {**dict(self.values), **more})
        return SafeString(_INDENTATION.sub(" ", html).strip())


_MARKUP = {Fragment, SafeString}

Screen = dict[str, Fragment]
"""Regions by name. One that holds places for others comes before them."""

LAYOUT = "layout"

shared = lru_cache(maxsize=512)
"""For what all at a table ask for in the same moment, so that only the first works it out."""


def fragment(template: str, /, **values: Hashable) -> Fragment:
    return Fragment(template, tuple(values.items()))


NOTHING = fragment("components/text", text="")


def printed(value: object) -> SafeString:
    """Text as markup, for what differs too often to deserve a stencil of its own."""
    return SafeString(escape(str(value)))


def as_json(value: object) -> SafeString:
    return printed(msgspec.json.encode(value).decode())


def joined(fragments: Iterable[Fragment]) -> SafeString:
    return SafeString("".join([part.html for part in fragments]))


@lru_cache(maxsize=4096)
def _stencil(template: str, shape: Values) -> str:
    blanks = {name: f"{_BLANK}{name};" for name, value in shape if value is _BLANK}
    stencil = Fragment(template, shape).render(**blanks).replace("%", "%%")
    for name, blank in blanks.items():
        stencil = stencil.replace(blank, f"%({name})s")
    return stencil
