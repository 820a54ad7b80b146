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
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any, TypeVar

from websockets import WebSocketException

from bench import servers
from bench.pages import PATIENCE, FormRefused
from bench.progress import Progress, say
from bench.servers import ROOT, RunFailed, Server
from bench.tables import SEATS, FanOut, PotGame, Table

T = TypeVar("T", bound=Table)
Figures = dict[str, float]

WARM_UP = 3
MOVES_A_ROUND = 20
TRY_AGAIN_AFTER = 1


@dataclass(frozen=True)
class Load:
    """With no pace, each table moves again as soon as its last move is over."""

    tables: int
    seconds: float
    pace: float = 0
    hosted: bool = False
    processes: int = 1


def midnight(load: Load, root: Path = ROOT) -> Figures:
    async def run(server: Server) -> Figures:
        figures, tables = await _measure(server, PotGame, load)
        sizes = sum((page.sizes for table in tables for page in table.pages), Counter[int]())
        return figures | {
            "mean_update_bytes": round(statistics.fmean(sizes.elements())),
            "median_update_bytes": statistics.median_low(sizes.elements()),
        }

    serving = servers.midnight(hosted=load.hosted, root=root, processes=load.processes)
    with serving as server, watched(server):
        return asyncio.run(run(server))


def floor(load: Load, update_bytes: float) -> Figures:
    with servers.floor(int(update_bytes)) as server, watched(server):
        return asyncio.run(_measure(server, FanOut, load))[0]


async def _measure(
    server: Server, kind: Callable[[str, int], T], load: Load
) -> tuple[Figures, list[T]]:
    # What a server loads for its first visitors is no socket's cost.
    first = await seated(server, kind, range(load.tables, load.tables + load.processes))
    empty = server.rss_kb
    tables = await seated(server, kind, range(load.tables))
    per_socket = (server.rss_kb - empty) / (SEATS * load.tables)
    await start(tables)
    say(f"Playing at {load.tables:,} tables ...")
    await play(server, tables, min(WARM_UP, load.seconds) + load.pace, load.pace)
    figures = await play(server, tables, load.seconds, load.pace)
    del first
    return figures | {"rss_kb_per_socket": round(per_socket, 1)}, tables


async def seated(server: Server, kind: Callable[[str, int], T], numbers: range) -> list[T]:
    async def seat(table: T) -> None:
        while True:
            try:
                return await table.seat()
            except FormRefused:
                table.setbacks["A form was refused."] += 1
                await asyncio.sleep(TRY_AGAIN_AFTER)

    tables = [kind(server.url_for(number), number) for number in numbers]
    await a_few_at_a_time("Seated", seat, tables, at_once=4)
    return tables


async def start(tables: Sequence[Table]) -> None:
    """Starts the games one by one, each to a different point of its first round. Real tables do not
    all end their rounds in the same instant.
    """
    leads = cycle(range(1, MOVES_A_ROUND + 1))

    async def play_ahead(table: Table) -> None:
        for _ in range(next(leads)):
            await table.move()

    await a_few_at_a_time("Started", play_ahead, tables, at_once=32)


async def a_few_at_a_time(
    what: str, work: Callable[[T], Awaitable[object]], tables: Sequence[T], at_once: int
) -> None:
    waiting, progress = iter(tables), Progress(what, len(tables))

    async def worker() -> None:
        for table in waiting:
            await asyncio.wait_for(work(table), PATIENCE)
            progress.advance()

    await asyncio.gather(*(worker() for _ in range(at_once)))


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
        # A table that has fallen behind does not play on past the end to catch up.
        while max(due, time.perf_counter()) < began + seconds or (outlast and not outlast.done()):
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            if await table.move():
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
    return percentiles(latencies) | {
        "cpu_ms_per_move": round(cpu / len(latencies), 3),
        "moves_per_s": round(len(latencies) / elapsed, 1),
        "rss_mb": round(server.rss_kb / 1024, 1),
        "moves": len(latencies),
        "setbacks": report_setbacks(tables),
    }


def percentiles(latencies: Sequence[float]) -> Figures:
    ordered = sorted(latencies)
    return {f"p{rank}_ms": round(ordered[len(ordered) * rank // 100], 1) for rank in (50, 99)}


def report_setbacks(tables: Sequence[Table]) -> int:
    """Says what has gone wrong since the last report, and gives how often."""
    setbacks = Counter[str]()
    for table in tables:
        setbacks.update(table.setbacks)
        table.setbacks.clear()
    for what, times in setbacks.most_common():
        say(f"Setback, {times:,} times: {what}")
    return setbacks.total()


@contextmanager
def watched(server: Server) -> Iterator[None]:
    """Shows what the server logged, however the run ends."""
    try:
        yield
    except (OSError, WebSocketException) as error:
        raise RunFailed(str(error) or "The run stalled.") from error
    finally:
        if server.complaints:
            say(f"The server logged:\n{server.complaints}")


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
