"""What a request's headers must say before Django or a socket is given it."""

import re

from django.conf import settings
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from midnight import errors, proxies

Scope = proxies.Scope

# The longest name that DNS allows, and a port.
LONGEST_HOST = 253 + len(":65535")
# No page uploads a file, and Django raises on many a charset that a request can name.
_FORM = re.compile(rb"application/x-www-form-urlencoded(; ?charset=utf-8)?", re.IGNORECASE)
_NOT_A_FORM = "midnight.not_a_form"


def vetted(scope: Scope) -> Scope:
    """The request, without what would make Django raise. An empty Host gets our 400 page."""
    if len(b",".join(_values(scope, b"host"))) > LONGEST_HOST:
        return scope | {"headers": [(b"host", b"")]}
    kinds = _values(scope, b"content-type")
    if len(kinds) <= 1 and all(map(_FORM.fullmatch, kinds)):
        return scope
    # Django never sees the content type, so it parses no body, and the middleware below answers.
    others = [(name, value) for name, value in scope["headers"] if name != b"content-type"]
    return scope | {"headers": others, _NOT_A_FORM: True}


class OnlyFormsMiddleware(MiddlewareMixin):
    """Answers 415 to a body that `vetted` has marked. It comes before the check for CSRF."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        marked = getattr(request, "scope", {}).get(_NOT_A_FORM)
        return errors.not_a_form() if marked and request.method not in ("GET", "HEAD") else None


class NoNulMiddleware(MiddlewareMixin):
    """PostgreSQL raises on a NUL in any text that it is asked about, which is no fault of ours."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        if "\0" in request.path:
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A field is its view's to refuse, in better words. This is for one that got past it."""
        if isinstance(error, DataError) and (_has_nul(request.GET) or _has_nul(request.POST)):
            return errors.bad_request(request, error)
        return None


def is_same_origin(scope: Scope) -> bool:
    """Channels' own validators ignore the port, and let anyone in when all hosts are allowed."""
    headers = dict(scope["headers"])
    scheme, _, origin = headers.get(b"origin", b"").lower().partition(b"://")
    host = headers.get(b"host", b"").lower()
    # Nothing may follow the host, because the origin begins the table's link and its QR code.
    is_ours = 0 < len(host) <= LONGEST_HOST and origin == host
    domain, _ = split_domain_port(host.decode("latin-1"))
    schemes = (b"https",) if settings.HTTPS else (b"http", b"https")
    return is_ours and scheme in schemes and validate_host(domain, settings.ALLOWED_HOSTS)


def _has_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))


def _values(scope: Scope, header: bytes) -> list[bytes]:
    return [value for name, value in scope["headers"] if name == header]
