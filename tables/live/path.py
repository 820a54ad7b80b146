"""Commit, and only then tell the table. Taps, forms and clocks all come this way."""

import time
from collections.abc import Awaitable, Callable

from tables import metrics
from tables.live import audience, batches
from tables.live.database import Arguments, in_database
from tables.live.relay import RELAY
from tables.live.store import Order, Update
from tables.rules.values import Command, PlayerId


async def play(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Raises Refused, and then nothing has changed."""
    return await _told(batches.apply(Order(code, command, sender)))


async def commit(
    change: Callable[[*Arguments], Update | None], *arguments: *Arguments
) -> Update | None:
    return await _told(in_database(change, *arguments))


async def _told(committing: Awaitable[Update | None]) -> Update | None:
    began = time.perf_counter()
    update = await committing
    if update is not None:
        metrics.MOVES.observe(time.perf_counter() - began)
        await audience.tell(update)
        await RELAY.publish(update)
    return update
