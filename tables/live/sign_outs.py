"""Closing a signed-out device's sockets, in this process and in every other."""

import logging
from collections.abc import Collection

from asgiref.sync import async_to_sync

from tables.live import dispatch, presence, subscribers
from tables.live.relay import RELAY
from tables.live.subscribers import SignOut
from tables.players.devices import DeviceId
from tables.rules.values import PlayerId

logger = logging.getLogger(__name__)


def close_sockets(player: PlayerId, devices: Collection[DeviceId]) -> None:
    """Call this after the sign-out is committed. A process that misses the Redis message finds the
    connection gone at its next heartbeat.
    """
    for code in presence.expire(player, devices):
        async_to_sync(_close)(SignOut(code, frozenset(devices)))


async def _close(sign_out: SignOut) -> None:
    await RELAY.publish(sign_out)
    await subscribers.tell(sign_out)
    try:
        await dispatch.play(sign_out.code, presence.attendance, None)
    except Exception:
        logger.exception("Table %s missed a sign-out.", sign_out.code)
