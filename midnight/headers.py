"""What a request's headers must say before Django or a socket is given it."""

import re
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]

# The longest name that DNS allows, and a port.
LONGEST_HOST = 253 + len(":65535")
# No page uploads a file, and Django raises on many a charset that a request can name.
_FORM = re.compile(rb"application/x-www-form-urlencoded(; ?charset=utf-8)?", re.IGNORECASE)


def vetted(scope: Scope) -> Scope:
    """A garbled request is left with only an empty Host, which Django answers with our 400."""
    hosts = b",".join(_values(scope, b"host"))
    kinds = _values(scope, b"content-type")
    if len(hosts) <= LONGEST_HOST and len(kinds) <= 1 and all(map(_FORM.fullmatch, kinds)):
        return scope
    return scope | {"headers": [(b"host", b"")]}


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


def address(scope: Scope) -> str:
    """The visitor's. Only the last that a proxy names is its own word, and not the visitor's."""
    if settings.HTTPS and (forwarded := _values(scope, b"x-forwarded-for")):
        return forwarded[-1].rpartition(b",")[2].strip().decode("latin-1")
    return str(scope["client"][0]) if scope.get("client") else ""


def _values(scope: Scope, header: bytes) -> list[bytes]:
    return [value for name, value in scope["headers"] if name == header]
