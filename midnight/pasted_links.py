"""Leads a link to its page although an app or a sentence has added to its end."""

import re

from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

# It begins with a character that no address of ours has, or with a full stop that ends a sentence.
_ADDED = re.compile(r"[^A-Za-z0-9/._-].*|\.(?![a-z]).*|[_-]+\Z", re.DOTALL)


class PastedLinkMiddleware(MiddlewareMixin):
    """Acts only on a 404, so that it never changes an address that works."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        path = _ADDED.sub("", request.path, count=1)
        tries = () if path == request.path else (path, path.removesuffix("/"), f"{path}/")
        found = next(filter(is_valid_path, tries), None)
        return HttpResponseRedirect(found) if found else response
