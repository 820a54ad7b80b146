"""Lets sockets connect a few at a time, so that a rush after a restart holds up no move."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from tables.rules.values import Seconds

AT_ONCE = 32
# A page reconnects after eight seconds of silence, so a waiting socket is sent a keep-alive sooner
# than that. Otherwise the server would spend all its time on repeated handshakes.
REASSURE_EVERY: Seconds = 3
REASSURANCES = 20

_places = asyncio.Semaphore(AT_ONCE)


class Crowded(Exception):
    """The socket has waited too long. It is closed, and its page will reconnect."""


@asynccontextmanager
async def in_turn(reassure: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    acquiring = asyncio.ensure_future(_places.acquire())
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
        if not acquiring.cancel():
            _places.release()
