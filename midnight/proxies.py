"""Reads the visitor's address and scheme from the headers of trusted proxies."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_noop


def address(request: HttpRequest) -> str:
    return _forwarded(request, "X-Forwarded-For") or _peer(request)


def is_https(request: HttpRequest) -> bool:
    return _forwarded(request, "X-Forwarded-Proto").lower() in ("https", "wss")


def diagnosis(request: HttpRequest) -> str | None:
    """Describes the proxy misconfiguration, if any, that made our own form look cross-origin."""
    scheme, _, origin = request.headers.get("Origin", "").lower().partition("://")
    if origin == request.headers.get("Host", "").lower():
        if scheme != "https" or request.is_secure():
            return None
        return gettext_noop(
            "Midnight has not been told about the proxy in front of it. Whoever hosts it must set "
            "MIDNIGHT_PROXIES to the number of proxies, and have them send X-Forwarded-Proto."
        )
    if origin and request.headers.get("Sec-Fetch-Site") == "same-origin":
        return gettext_noop(
            "A proxy in front of Midnight changes the Host header. "
            "Whoever hosts it must have the proxy pass that header on, with its port."
        )
    return None


class SecureCookiesMiddleware(MiddlewareMixin):
    """Sets Secure per request, because one server may serve an HTTPS tunnel and an HTTP LAN."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _forwarded(request: HttpRequest, header: str) -> str:
    """Each proxy appends an entry, so count from the end: the visitor can forge earlier ones."""
    count = _trusted_proxy_count(request)
    return request.headers.get(header, "").split(",")[-count:][0].strip() if count else ""


def _trusted_proxy_count(request: HttpRequest) -> int:
    if settings.PROXIES is not None:
        return int(settings.PROXIES)
    if settings.HTTPS:
        return 1
    # Trust a loopback peer, such as a tunnel or Caddy. No remote visitor connects from there.
    with suppress(ValueError):
        if ip_address(_peer(request)).is_loopback:
            return int("X-Forwarded-Proto" in request.headers)
    return 0


def _peer(request: HttpRequest) -> str:
    """Strips the prefix that a dual-stack socket puts on an IPv4 address."""
    return str(request.META.get("REMOTE_ADDR", "")).removeprefix("::ffff:")
