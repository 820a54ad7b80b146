"""What a request's headers must say before Django or a socket is given it."""

import re
from typing import Any
from urllib.parse import urlsplit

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
    try:
        origin = urlsplit(headers.get(b"origin", b""))
    except ValueError:
        return False
    host = headers.get(b"host", b"").lower()
    is_ours = 0 < len(host) <= LONGEST_HOST and origin.netloc.lower() == host
    return is_ours and origin.scheme in (b"http", b"https")


def _values(scope: Scope, header: bytes) -> list[bytes]:
    return [value for name, value in scope["headers"] if name == header]
