"""Which proxies are believed, and what they say of the visitor's address and scheme."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

Scope = dict[str, Any]


def address(scope: Scope) -> str:
    return _forwarded(scope, b"x-forwarded-for") or _peer(scope)


def is_https(scope: Scope) -> bool:
    return _forwarded(scope, b"x-forwarded-proto").lower() in ("https", "wss")


def diagnosis(request: HttpRequest) -> str | None:
    """What the proxy has wrong, if that is why a form from our own page seems to be foreign."""
    scheme, _, origin = request.headers.get("Origin", "").lower().partition("://")
    if origin == request.headers.get("Host", "").lower():
        if scheme != "https" or request.is_secure():
            return None
        return (
            "Midnight has not been told about the proxy in front of it. Whoever hosts it must set "
            "MIDNIGHT_PROXIES to the number of proxies, and have them send X-Forwarded-Proto."
        )
    if origin and request.headers.get("Sec-Fetch-Site") == "same-origin":
        return (
            "A proxy in front of Midnight changes the Host header. "
            "Whoever hosts it must have the proxy pass that header on, with its port."
        )
    return None


class SecureCookiesMiddleware(MiddlewareMixin):
    """Django's settings for this are all or nothing, but one server may have a tunnel and a LAN."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _forwarded(scope: Scope, header: bytes) -> str:
    """Each proxy appends an entry, so count from the end: the visitor can forge earlier ones."""
    count = _count(scope)
    line = b",".join(value for name, value in scope["headers"] if name == header)
    return line.split(b",")[-count:][0].strip().decode("latin-1") if count else ""


def _count(scope: Scope) -> int:
    if settings.PROXIES is not None:
        return int(settings.PROXIES)
    if settings.HTTPS:
        return 1
    # A tunnel or Caddy on this machine. No visitor's own connection comes from loopback.
    with suppress(ValueError):
        if ip_address(_peer(scope)).is_loopback:
            return int(any(name == b"x-forwarded-proto" for name, _ in scope["headers"]))
    return 0


def _peer(scope: Scope) -> str:
    """A socket that listens on both families gives an IPv4 address with this prefix."""
    return str(scope["client"][0]).removeprefix("::ffff:") if scope.get("client") else ""
