"""Handles the system's limit on open files. Each connection uses one."""

import re
from contextlib import suppress

from django.urls import Resolver404, resolve

from midnight.headers import Scope
from tables import logs
from tables.live.database import OUTAGE, in_database
from tables.models import Seat
from tables.players import devices
from tables.players.cookies import device_id
from tables.rules.values import Refused

NEARLY_FULL = "midnight.nearly_full"
"""The scope key that the server sets when it is close to the limit."""

# File descriptors reserved for the database, static files and the log.
_RESERVED = 64
# Windows has no such limit, but its select() takes no more sockets than this.
_ON_WINDOWS = 512
# macOS reports an infinite hard limit but enforces a lower one, so these are tried first.
_TRIED_FIRST = (10_240, 65_536)
_AT_A_TABLE = re.compile(r"/t/([^/\0]+)")
_SEATING_FORMS = ("home", "dealer", "club-table", "try-again")


def raise_limit() -> int:
    """Raises the limit as far as the system allows, and returns how many connections will fit."""
    try:
        import resource
    except ImportError:
        return _ON_WINDOWS - _RESERVED
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (*_TRIED_FIRST, hard):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    return soft - min(_RESERVED, soft // 2)


def is_nearly_full(connections: int, most: int) -> bool:
    """The last eighth of the connections is reserved for players who reconnect or reload."""
    return connections > most - most // 8


async def require_room(scope: Scope) -> None:
    """Raises Refused for a newcomer if the connections left are reserved for seated players."""
    if scope.get(NEARLY_FULL) and await _is_newcomer(scope):
        logs.warn_rate_limited(
            "Newcomers are being refused, because this process is near its limit on open files. "
            "Raise the hard limit (ulimit -Hn, or LimitNOFILE), or run more processes."
        )
        raise Refused("Midnight is full just now. Try again in a few minutes.")


async def _is_newcomer(scope: Scope) -> bool:
    """Whether the request takes a new seat, or opens a table at which its player has none.

    Only tables hold connections for long, so no other request is refused.
    """
    if not (table := _AT_A_TABLE.match(scope["path"])):
        return scope.get("method") == "POST" and _gives_a_seat(scope["path"])
    try:
        return not await in_database(_has_seat, table[1], device_id(scope["head"].COOKIES))
    except OUTAGE:
        # Let it through: the request will hit the same outage and report it.
        return False


def _gives_a_seat(path: str) -> bool:
    try:
        return resolve(path).url_name in _SEATING_FORMS
    except Resolver404:
        return False


def _has_seat(code: str, device: devices.DeviceId) -> bool:
    return Seat.objects.filter(table__code=code, player=devices.player_of(device) or "").exists()
