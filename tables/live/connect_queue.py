"""Lets sockets connect a few at a time, so that a rush after a restart holds up no move."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from tables.rules.values import Seconds

AT_ONCE = 32
# A page reconnects after eight seconds of silence, so a waiting socket is sent a keep-alive sooner
# than that. Otherwise the server would spend all its time on repeated handshakes.
REASSURE_EVERY: Seconds = 3
REASSURANCES = 20

# A socket that is let in within this time has not been kept waiting.
PROMPTLY: Seconds = 0.5

_places = asyncio.Semaphore(AT_ONCE)
# The wall time at which each socket that is not yet in arrived, earliest first.
_arrived_at: dict[object, Seconds] = {}
_BACKLOG = object()


class Crowded(Exception):
    """The socket has waited too long. It is closed, and its page will reconnect."""


@asynccontextmanager
async def in_turn(reassure: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    acquiring = asyncio.ensure_future(_places.acquire())
    _arrived_at[acquiring] = time.time()
    try:
        for _ in range(REASSURANCES):
            await asyncio.wait([acquiring], timeout=REASSURE_EVERY)
            if acquiring.done():
                break
            await reassure()
        else:
            raise Crowded
        yield
    finally:
        del _arrived_at[acquiring]
        if not acquiring.cancel():
            _places.release()


def note_backlog(exists: bool) -> None:
    """For the server to say whether it has left connections waiting to be accepted."""
    if exists:
        _arrived_at.setdefault(_BACKLOG, time.time())
    else:
        _arrived_at.pop(_BACKLOG, None)


def kept_waiting_since() -> Seconds | None:
    """The wall time since which somebody has been kept waiting."""
    oldest = next(iter(_arrived_at.values()), None)
    return oldest if oldest and oldest < time.time() - PROMPTLY else None
