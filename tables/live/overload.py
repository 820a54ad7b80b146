"""Notices when this process cannot keep up, so that new tables are refused before moves slow."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from statistics import median

from tables import metrics
from tables.live.database import OUTAGE, in_database
from tables.logs import warn_rate_limited
from tables.rules.values import Refused, Seconds, Translatable, Value

PROBE_EVERY: Seconds = 0.1
# The probes of this long are judged together, and never fewer than FEWEST, so that one pause or a
# short burst turns nobody away.
WINDOW: Seconds = 3
FEWEST = 3
# A move takes a few times as long as a probe.
SLOW: Seconds = 0.015
# A process that is slow while using less of a core than this is waiting for a failed database.
WORKING = 1 / 3

BUSY = Translatable(
    "Midnight is very busy, so no new table can start just now. Try again in a few minutes."
)
_WARNING = (
    "This process is busy, and refuses new tables so that those in play stay quick. "
    "Give it a faster core, or run more processes."
)


class Probe(Value, frozen=True):
    delay: Seconds
    ended_at: Seconds
    # All the CPU time that the process had used by then.
    cpu: Seconds


class Load:
    def __init__(self) -> None:
        self.is_busy, self._probes = False, deque[Probe]()

    def note(self, probe: Probe) -> None:
        probes = self._probes
        probes.append(probe)
        while len(probes) > FEWEST and probes[1].ended_at < probe.ended_at - WINDOW:
            probes.popleft()
        span, cpu = probe.ended_at - probes[0].ended_at, probe.cpu - probes[0].cpu
        is_slow = len(probes) >= FEWEST and median(each.delay for each in probes) > SLOW
        self.is_busy = is_slow and span >= WINDOW and cpu > WORKING * span
        if self.is_busy:
            warn_rate_limited(_WARNING)


LOAD = Load()
metrics.BUSY.set_function(lambda: LOAD.is_busy)


async def probe() -> None:
    """Times the waits that every move has: for the event loop, and for a database thread."""
    began = time.monotonic()
    await asyncio.sleep(0)
    with suppress(*OUTAGE):
        await in_database(lambda: None)
    LOAD.note(Probe(time.monotonic() - began, time.monotonic(), time.process_time()))


def require_room_for_a_table() -> None:
    if LOAD.is_busy:
        metrics.LIMITS_REACHED.labels("busy").inc()
        raise Refused(BUSY)
