"""One run: seat the tables, let them play, and see what it cost the server."""

import asyncio
import gc
import random
import resource
import signal
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from websockets import WebSocketException

from bench import servers
from bench.pages import PATIENCE
from bench.servers import RunFailed, Server
from bench.tables import SEATS, FanOut, PotGame, Table

T = TypeVar("T", bound=Table)
Figures = dict[str, float]

WARM_UP = 3
SEATING_AT_ONCE = 4


@dataclass(frozen=True)
class Load:
    """With no pace, each table moves again as soon as its last move is over."""

    tables: int
    seconds: float
    pace: float = 0
    hosted: bool = False


def midnight(load: Load) -> Figures:
    async def run(server: Server) -> Figures:
        figures, tables = await _measure(server, PotGame, load)
        sizes = sum((page.sizes for table in tables for page in table.pages), Counter[int]())
        return figures | {
            "mean_update_bytes": round(statistics.fmean(sizes.elements())),
            "median_update_bytes": statistics.median_low(sizes.elements()),
        }

    with servers.midnight(hosted=load.hosted) as server, watched(server):
        return asyncio.run(run(server))


def floor(load: Load, update_bytes: float) -> Figures:
    with servers.floor(int(update_bytes)) as server, watched(server):
        return asyncio.run(_measure(server, FanOut, load))[0]


async def _measure(
    server: Server, kind: Callable[[str, int], T], load: Load
) -> tuple[Figures, list[T]]:
    # What a server loads for its first visitors is no socket's cost.
    await (first := kind(server.url, load.tables)).seat()
    empty = server.rss_kb
    tables = await seated(server, kind, range(load.tables))
    per_socket = (server.rss_kb - empty) / (SEATS * load.tables)
    await play(server, tables, min(WARM_UP, load.seconds) + load.pace, load.pace)
    figures = await play(server, tables, load.seconds, load.pace)
    del first
    return figures | {"rss_kb_per_socket": round(per_socket, 1)}, tables


async def seated(server: Server, kind: Callable[[str, int], T], numbers: range) -> list[T]:
    tables = [kind(server.url, number) for number in numbers]
    waiting = iter(tables)

    async def usher() -> None:
        for table in waiting:
            await asyncio.wait_for(table.seat(), PATIENCE)

    await asyncio.gather(*(usher() for _ in range(SEATING_AT_ONCE)))
    return tables


async def play(
    server: Server,
    tables: Sequence[Table],
    seconds: float,
    pace: float = 0,
    outlast: asyncio.Future[Any] | None = None,
) -> Figures:
    """It starts and ends with no move under way, so the CPU counted is for the moves counted."""
    latencies: list[float] = []

    async def keep_moving(table: Table) -> None:
        due = began + random.uniform(0, pace)
        while due < began + seconds or (outlast and not outlast.done()):
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            await table.move()
            latencies.append(1000 * (time.perf_counter() - sent))
            due = due + pace if pace else time.perf_counter()

    # A pause of the players' own collector would be taken for the server's.
    gc.collect()
    gc.freeze()
    began, cpu_before = time.perf_counter(), server.cpu_ms
    moving = asyncio.gather(*map(keep_moving, tables))
    await asyncio.wait_for(moving, None if outlast else seconds + PATIENCE)
    elapsed, cpu = time.perf_counter() - began, server.cpu_ms - cpu_before
    if not latencies:
        raise RunFailed("No move was made. Play for longer.")
    latencies.sort()
    return {
        "cpu_ms_per_move": round(cpu / len(latencies), 3),
        "moves_per_s": round(len(latencies) / elapsed, 1),
        "p50_ms": round(latencies[len(latencies) // 2], 1),
        "p99_ms": round(latencies[int(len(latencies) * 0.99)], 1),
        "rss_mb": round(server.rss_kb / 1024, 1),
        "moves": len(latencies),
    }


@contextmanager
def watched(server: Server) -> Iterator[None]:
    """A run in which the server logged an error has no figures."""
    try:
        yield
    except (OSError, WebSocketException, RunFailed) as error:
        raise RunFailed(f"{str(error) or 'The run stalled.'}\n{server.complaints}") from error
    if server.complaints:
        raise RunFailed(f"The server complained:\n{server.complaints}")


@contextmanager
def as_a_command(tables: int) -> Iterator[None]:
    """Makes room for the sockets, stops the servers however it ends, and says why it failed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    needed, (soft, hard) = SEATS * tables + 200, resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        if 0 <= soft < needed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
    except (ValueError, OSError):
        sys.exit(f"{tables} tables need {needed} open files, which is more than `ulimit -Hn`.")
    try:
        yield
    except RunFailed as failure:
        sys.exit(str(failure).strip())
    except KeyboardInterrupt:
        sys.exit(130)
