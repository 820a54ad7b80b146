"""What each process does unasked: fire the clocks that are due, and check on its sockets."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from tables.live import clock, path, presence
from tables.live.consumer import OPEN
from tables.live.database import OUTAGE, in_database
from tables.live.relay import RELAY
from tables.models import Table
from tables.rules.seating.commands import Tick
from tables.rules.values import Seconds

SWEEP_EVERY: Seconds = 0.2
HEARTBEAT_EVERY: Seconds = 3
RELAY_EVERY: Seconds = 1
RETRY_AFTER: Seconds = 60
BATCH = 200
# Each group costs a visit to the database, and keeps moves waiting while it is sent.
HEARTBEATS_AT_ONCE = 200

logger = logging.getLogger(__name__)


async def run_for_ever() -> None:
    await asyncio.gather(
        _repeat(fire_clocks, SWEEP_EVERY),
        _repeat(send_heartbeats, HEARTBEAT_EVERY),
        _repeat(notice_the_dead, HEARTBEAT_EVERY),
        _repeat(RELAY.keep_up, RELAY_EVERY),
    )


async def fire_clocks() -> None:
    """Two processes may tick one table, but only the first finds anything due."""
    await asyncio.gather(*map(_tick, await in_database(_due)))


async def _tick(code: str) -> None:
    try:
        await path.play(code, Tick(), None)
    except OUTAGE:
        logger.exception("Table %s could not save its tick.", code)
    except Exception:
        # One that is no longer due was only refused because another process had closed it.
        if await in_database(_put_off, code):
            logger.exception("Table %s failed its tick.", code)


async def send_heartbeats(over: Seconds = HEARTBEAT_EVERY) -> None:
    """Spread over that time, because thousands in one go would keep every move waiting."""
    everyone = list(OPEN)
    firsts = range(0, len(everyone), HEARTBEATS_AT_ONCE)
    groups = (
        _beat(everyone[first : first + HEARTBEATS_AT_ONCE], after=over * first / len(everyone))
        for first in firsts
    )
    await asyncio.gather(*groups)


async def _beat(connections: list[int], after: Seconds) -> None:
    await asyncio.sleep(after)
    consumers = {connection: OPEN[connection] for connection in connections if connection in OPEN}
    try:
        versions = await in_database(presence.renew, consumers.keys())
        now = await in_database(clock.now)
    except OUTAGE:
        # Pages stay connected, so that a move is refused in words. Table time is standing still.
        logger.exception("Connections could not be renewed.")
        versions = dict.fromkeys(consumers, 0)
        now = max((consumer.now for consumer in consumers.values()), default=0)
    for connection, consumer in consumers.items():
        try:
            await consumer.heartbeat(versions.get(connection), now)
        except Exception:
            logger.exception("Table %s failed a heartbeat.", consumer.code)


async def notice_the_dead() -> None:
    for code in await in_database(presence.abandoned):
        try:
            await path.commit(presence.take_attendance, code)
        except Exception:
            logger.exception("Table %s failed its attendance.", code)


def _due() -> list[str]:
    due = Table.objects.filter(due_at__lte=clock.now()).order_by("due_at")
    return list(due.values_list("code", flat=True)[:BATCH])


def _put_off(code: str) -> bool:
    """Or a broken table would stay at the head of the queue."""
    now = clock.now()
    return bool(Table.objects.filter(code=code, due_at__lte=now).update(due_at=now + RETRY_AFTER))


async def _repeat(job: Callable[[], Awaitable[None]], every: Seconds) -> None:
    while True:
        began = time.monotonic()
        try:
            await job()
        except Exception:
            logger.exception("%s failed, and will be tried again.", job.__name__)
        await asyncio.sleep(began + every - time.monotonic())
