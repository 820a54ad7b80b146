"""A template with frozen values: equal fragments are rendered once, and never sent twice."""

import hashlib
import re
from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from tables.rules.values import Value

_INDENTATION = re.compile(r"\s*\n\s*")
_PLACE = re.compile(r'<x-region id="([^"]+)"')


class Fragment(Value, frozen=True):
    template: str
    values: tuple[tuple[str, Hashable], ...]

    def __str__(self) -> SafeString:
        """So that one fragment can be a value in another."""
        return self.html

    @property
    def html(self) -> SafeString:
        return _rendered(self)[0]

    @property
    def fingerprint(self) -> str:
        """Lets a page that has reconnected leave alone what it shows already."""
        return _rendered(self)[1]

    @property
    def places(self) -> list[str]:
        """The names of the regions that it holds places for."""
        return _rendered(self)[2]

    def render(self, **more: object) -> SafeString:
        html = render_to_string(self.template, {**dict(self.values), **more})
        return mark_safe(_INDENTATION.sub(" ", html).strip())


Screen = dict[str, Fragment]
"""Regions by name. One that holds places for others comes before them."""

LAYOUT = "layout"


def fragment(template: str, /, **values: Hashable) -> Fragment:
    return Fragment(f"{template}.html", tuple(values.items()))


NOTHING = fragment("components/text", text="")


@lru_cache(maxsize=8192)
def _rendered(fragment: Fragment) -> tuple[SafeString, str, list[str]]:
    html = fragment.render()
    return html, hashlib.blake2b(html.encode(), digest_size=5).hexdigest(), _PLACE.findall(html)
