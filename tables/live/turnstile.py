"""Sockets arrive a few at a time, so that a crowd returning after a restart holds up no move."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tables.rules.values import Seconds

AT_ONCE = 8
# A page gives up on a socket that is silent for eight, and the work would then be for nobody.
LONGEST_WAIT: Seconds = 6

_places = asyncio.Semaphore(AT_ONCE)


class Crowded(Exception):
    """The page will knock again."""


@asynccontextmanager
async def in_turn() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(LONGEST_WAIT):
            await _places.acquire()
    except TimeoutError:
        raise Crowded from None
    try:
        yield
    finally:
        _places.release()
