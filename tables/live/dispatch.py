"""Commit, and only then tell the table. Taps, forms and clocks all come this way."""

import time
from collections.abc import Awaitable, Callable

from tables import metrics
from tables.live import group_commit, subscribers
from tables.live.database import Arguments, in_database
from tables.live.relay import RELAY
from tables.rules.values import Command, PlayerId
from tables.storage import attempts
from tables.storage.store import QueuedCommand, Update


async def play(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Raises Refused, and then nothing has changed."""
    return await _told(group_commit.apply(QueuedCommand(code, command, sender)))


async def commit(
    change: Callable[[*Arguments], Update | None], *arguments: *Arguments
) -> Update | None:
    return await _told(in_database(change, *arguments))


async def _told(committing: Awaitable[Update | None]) -> Update | None:
    """Once the change is or may be saved, a form that fails later must not say that it was not."""
    began = time.perf_counter()
    try:
        update = await committing
    except attempts.OutcomeUnknown:
        attempts.point_of_no_return()
        raise
    if update is not None:
        attempts.point_of_no_return()
        metrics.MOVES.observe(time.perf_counter() - began)
        await subscribers.tell(update)
        await RELAY.publish(update)
    return update
