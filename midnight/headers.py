"""Checks and cleans a request's headers before Django or a socket consumer sees them."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from midnight import errors

Scope = dict[str, Any]

# The longest name that DNS allows, and a port.
LONGEST_HOST = 253 + len(":65535")


def vetted(scope: Scope) -> Scope:
    """Removes header values that would make Django raise. An overlong Host is emptied, for a 400.

    A form is always UTF-8 and no page uploads a file, so a content type needs no parameters.
    """
    if sum(len(value) for name, value in scope["headers"] if name == b"host") > LONGEST_HOST:
        return scope | {"headers": [(b"host", b"")]}
    headers = [
        (name, value.partition(b";")[0] if name == b"content-type" else value)
        for name, value in scope["headers"]
    ]
    return scope | {"headers": headers}


def head_of(scope: Scope) -> HttpRequest:
    """The headers and cookies of a vetted request or handshake, as Django reads them."""
    return ASGIRequest({"method": "GET"} | scope | {"query_string": ""}, BytesIO())


def is_same_origin(handshake: HttpRequest) -> bool:
    """Replaces Channels' validators, which ignore the port and accept any origin under "*"."""
    try:
        host = handshake.get_host()
    except DisallowedHost:
        return False
    schemes = ["https"] if settings.HTTPS else ["http", "https"]
    # Match exactly, because the table's link and its QR code are built from the origin.
    allowed = [f"{scheme}://{host}".lower() for scheme in schemes]
    return handshake.headers.get("Origin", "").lower() in allowed


def has_foreign_body(request: HttpRequest) -> bool:
    """Whether it sends anything but a form, such as JSON or a file."""
    has_body = request.method not in ("GET", "HEAD") and "Content-Type" in request.headers
    return has_body and request.content_type != errors.FORM


class NoNulMiddleware(MiddlewareMixin):
    """Keeps NUL characters, which PostgreSQL rejects in any text, from causing a 500."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        if "\0" in request.path:
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answers 400 if a NUL in a field got past validation and reached the database."""
        if isinstance(error, DataError) and (_has_nul(request.GET) or _has_nul(request.POST)):
            return errors.bad_request(request, error)
        return None


def _has_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))
