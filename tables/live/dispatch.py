"""Commits a change, then broadcasts it. Socket commands, forms and ticks all come through here."""

import time
from collections.abc import Awaitable, Callable

from tables import metrics
from tables.live import group_commit, subscribers
from tables.live.database import Arguments, in_database
from tables.live.relay import RELAY
from tables.rules.values import Command, PlayerId
from tables.storage import attempts
from tables.storage.store import LateCommand, QueuedCommand, Update


async def play(code: str, command: Command | LateCommand, sender: PlayerId | None) -> Update | None:
    """Raises Refused, in which case nothing has changed."""
    return await _commit_and_broadcast(group_commit.apply(QueuedCommand(code, command, sender)))


async def commit(
    change: Callable[[*Arguments], Update | None], *arguments: *Arguments
) -> Update | None:
    return await _commit_and_broadcast(in_database(change, *arguments))


async def _commit_and_broadcast(committing: Awaitable[Update | None]) -> Update | None:
    """Also marks the current attempt, so that a later error does not say nothing was saved."""
    began = time.perf_counter()
    try:
        update = await committing
    except attempts.OutcomeUnknown:
        attempts.mark_committing()
        raise
    if update is not None:
        attempts.mark_committing()
        metrics.MOVES.observe(time.perf_counter() - began)
        await subscribers.tell(update)
        await RELAY.publish(update)
    return update
