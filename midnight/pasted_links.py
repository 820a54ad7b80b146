"""Leads a link to its page although something was added to its end, or it is in capitals."""

import re
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

# It begins with a character that no address of ours has, or with a full stop that ends a sentence.
_ADDED = re.compile(r"[^A-Za-z0-9/._-].*|\.(?![a-z]).*|(?<![_-])[_-]+\Z", re.DOTALL)


class PastedLinkMiddleware(MiddlewareMixin):
    """Acts only on a 404, so that it never changes an address that works."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        found = next(filter(is_valid_path, _meant(request.path)), None)
        return HttpResponseRedirect(found) if found else response


def _meant(path: str) -> Iterator[str]:
    """Other paths that this one may stand for, the likeliest first."""
    trimmed = _ADDED.sub("", path, count=1)
    # Nothing was added to an address that is a word of another alphabet.
    if trimmed == "/" and path[1:2].isalnum():
        return
    if trimmed != path or not is_valid_path(path):
        for spelling in trimmed, trimmed.lower():
            bare = spelling.rstrip("/")
            yield from (each for each in (spelling, bare, f"{bare}/") if each != path)
