"""Where each name that a release offered is now. `tables.forwarding` keeps the old ones alive."""

from typing import NoReturn

from django.core.exceptions import MiddlewareNotUsed

MOVED = {
    "midnight.headers:address": "midnight.proxies:address",
    "midnight.install": "midnight.pwa",
    "midnight.packing": "midnight.assets",
    "midnight.packing:packed_static_files": "midnight.moved:retired_middleware",
    "midnight.party": "midnight.lan",
}


def retired_middleware(others: object) -> NoReturn:
    """For settings that still list a middleware whose work is now done elsewhere."""
    raise MiddlewareNotUsed
