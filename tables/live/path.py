"""Commit, and only then tell the table. Taps, forms and clocks all come this way."""

import logging
from collections.abc import Callable

import msgspec
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from tables.live import store
from tables.live.database import Arguments, in_database
from tables.live.store import Update
from tables.rules.values import Command, PlayerId

logger = logging.getLogger(__name__)


def group(code: str) -> str:
    return f"table.{code}"


async def play(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Raises Refused, and then nothing has changed."""
    return await commit(store.apply, code, command, sender)


async def commit(
    change: Callable[[*Arguments], Update | None], *arguments: *Arguments
) -> Update | None:
    update = await in_database(change, *arguments)
    if update is not None:
        await _tell(update)
    return update


async def _tell(update: Update) -> None:
    message = {"type": "table.updated", "update": msgspec.json.encode(update)}
    try:
        await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(group(update.code), message)
    except Exception:
        # The move stands, and every page finds it at its next heartbeat.
        logger.exception("Table %s could not be told of version %d.", update.code, update.version)
