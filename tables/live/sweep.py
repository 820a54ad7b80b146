"""Each process's background jobs: fire the clocks that are due, and check on its sockets.

A process claims a table that is due by postponing its `due_at`. So one process ticks each table,
and another takes over if that one dies.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

from django.db import transaction

from tables.live import connect_queue, database, dispatch, overload, presence, site_notice, waiting
from tables.live.consumer import HEARTBEAT_PATIENCE, OPEN, TableConsumer
from tables.live.database import OUTAGE, in_database
from tables.live.notifier import send_notices
from tables.live.relay import RELAY
from tables.models import Table
from tables.modes import keeping_wall_time
from tables.rules.seating.commands import Tick
from tables.rules.values import Seconds
from tables.storage import clock, codec

SWEEP_EVERY: Seconds = 0.2
HEARTBEAT_EVERY: Seconds = 3
RELAY_EVERY: Seconds = 1
HOLD_EVERY: Seconds = 1
NOTICES_EVERY: Seconds = 1
RETRY_AFTER: Seconds = 60
# How long a sweep's claim hides a table from other processes. It expires in case the sweep dies.
CLAIM: Seconds = 5
BATCH = 200
# Each group costs one database call, and keeps moves waiting while it is sent.
HEARTBEATS_AT_ONCE = 200
ATTENDANCES_AT_ONCE = 32

logger = logging.getLogger(__name__)


async def run_for_ever() -> None:
    await asyncio.gather(
        _repeat_overlapping(fire_clocks, SWEEP_EVERY),
        _repeat_overlapping(send_heartbeats, HEARTBEAT_EVERY),
        _repeat(expire_dead_connections, HEARTBEAT_EVERY),
        _repeat(site_notice.refresh, HEARTBEAT_EVERY),
        _repeat(hold_clocks, HOLD_EVERY),
        _repeat(send_notices, NOTICES_EVERY),
        _repeat(overload.probe, overload.PROBE_EVERY),
        _repeat(RELAY.sync_subscriptions, RELAY_EVERY),
    )


async def fire_clocks() -> None:
    await asyncio.gather(*map(_tick, await in_database(_claim_due)))


async def hold_clocks() -> None:
    if since := connect_queue.kept_waiting_since():
        await in_database(waiting.hold_clocks, since)


async def _tick(code: str) -> None:
    try:
        await dispatch.play(code, Tick(), None)
    except OUTAGE:
        logger.exception("Table %s could not save its tick.", code)
    except Exception:
        # If the table is no longer due, another process closed it, which is not an error.
        if await in_database(_postpone, code):
            logger.exception("Table %s failed its tick.", code)


async def send_heartbeats(over: Seconds = HEARTBEAT_EVERY) -> None:
    """Spreads them across `over` seconds, because thousands at once would delay every move."""
    everyone = list(OPEN)
    starts = range(0, len(everyone), HEARTBEATS_AT_ONCE)
    groups = (
        _heartbeat_group(
            everyone[start : start + HEARTBEATS_AT_ONCE], after=over * start / len(everyone)
        )
        for start in starts
    )
    await asyncio.gather(_renew_lease(), *groups)


async def _renew_lease() -> None:
    try:
        # These sockets have closed, but their departure could not be saved at the time.
        for connection in await in_database(presence.renew_lease) - OPEN.keys():
            await in_database(presence.depart, connection)
    except OUTAGE:
        logger.exception("This process could not renew its lease.")


async def _heartbeat_group(connections: list[int], after: Seconds) -> None:
    await asyncio.sleep(after)
    consumers = {connection: OPEN[connection] for connection in connections if connection in OPEN}
    try:
        with database.until(time.monotonic() + HEARTBEAT_PATIENCE):
            tables = await in_database(presence.renew, consumers.keys())
    except OUTAGE:
        # Keep pages connected, so that a move gets an error message. Table time stands still during
        # an outage, and `_renew_lease` logs it.
        tables = {connection: (0, consumer.now) for connection, consumer in consumers.items()}
    unsettled = []
    for connection, consumer in consumers.items():
        version, now = tables.get(connection, (None, 0))
        if consumer.is_settled(version):
            await _heartbeat(consumer, version, now)
        else:
            unsettled.append(_heartbeat(consumer, version, now))
    # These may wait for the database, so they run concurrently.
    await asyncio.gather(*unsettled)


async def _heartbeat(consumer: TableConsumer, version: int | None, now: Seconds) -> None:
    try:
        await consumer.heartbeat(version, now)
    except Exception:
        logger.exception("Table %s failed a heartbeat.", consumer.code)


async def expire_dead_connections() -> None:
    codes = await in_database(presence.abandoned)
    for first in range(0, len(codes), ATTENDANCES_AT_ONCE):
        await asyncio.gather(*map(_take_attendance, codes[first : first + ATTENDANCES_AT_ONCE]))


async def _take_attendance(code: str) -> None:
    try:
        await dispatch.play(code, presence.attendance, None)
    except Exception as error:
        logger.exception("Table %s failed its attendance.", code)
        if not isinstance(error, OUTAGE):
            # Or the sweep would go on retrying this table.
            await in_database(presence.delete_expired, code)


def _claim_due() -> list[str]:
    """Postpones the due tables, so that no other sweep takes them. A tick sets `due_at` again."""
    now = clock.now()
    _make_wall_clock_tables_due(clock.behind())
    # A table in a later format is left to a process that can read it.
    due = Table.objects.filter(due_at__lte=now, format__lte=codec.FORMAT).order_by("due_at")
    if not due.exists():
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True)
        codes = list(free.values_list("code", flat=True)[:BATCH])
        Table.objects.filter(code__in=codes).update(due_at=now + CLAIM)
    return codes


@lru_cache(maxsize=1)
def _make_wall_clock_tables_due(behind: Seconds) -> None:
    """The cache runs this once per change of `behind`, which moves wall-clock deadlines nearer."""
    running = Table.objects.filter(game__in=keeping_wall_time(), due_at__isnull=False)
    if running.exists():
        with transaction.atomic():
            # A locked table is deciding a command, which updates its deadlines anyway.
            free = running.select_for_update(skip_locked=True, no_key=True)
            Table.objects.filter(id__in=list(free.values_list("id", flat=True))).update(due_at=0)


def _postpone(code: str) -> bool:
    """Retry a broken table later, so that it does not stay at the head of the queue."""
    now = clock.now()
    claimed = Table.objects.filter(code=code, due_at__lte=now + CLAIM)
    return bool(claimed.update(due_at=now + RETRY_AFTER))


async def _repeat(job: Callable[[], Awaitable[None]], every: Seconds) -> None:
    while True:
        began = time.monotonic()
        await _run_logging_errors(job)
        await asyncio.sleep(began + every - time.monotonic())


async def _repeat_overlapping(job: Callable[[], Awaitable[None]], every: Seconds) -> None:
    """Like `_repeat`, but a run that waits for a solve or an outage does not delay the next."""
    async with asyncio.TaskGroup() as runs:
        while True:
            runs.create_task(_run_logging_errors(job))
            await asyncio.sleep(every)


async def _run_logging_errors(job: Callable[[], Awaitable[None]]) -> None:
    try:
        await job()
    except Exception:
        logger.exception("%s failed, and will be tried again.", job.__name__)
