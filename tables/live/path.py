"""Commit, and only then tell the table. Taps, forms and clocks all come this way."""

import time
from collections.abc import Callable

from tables import metrics
from tables.live import audience, store
from tables.live.database import Arguments, in_database
from tables.live.relay import RELAY
from tables.live.store import Update
from tables.rules.values import Command, PlayerId


async def play(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Raises Refused, and then nothing has changed."""
    return await commit(store.apply, code, command, sender)


async def commit(
    change: Callable[[*Arguments], Update | None], *arguments: *Arguments
) -> Update | None:
    began = time.perf_counter()
    update = await in_database(change, *arguments)
    if update is not None:
        metrics.MOVES.observe(time.perf_counter() - began)
        audience.tell(update)
        await RELAY.publish(update)
    return update
