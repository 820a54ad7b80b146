"""How long moves take at other tables while something heavy goes on, beside a quiet spell."""

import asyncio
import multiprocessing
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from bench import chores, options, runs, servers
from bench.progress import say
from bench.runs import Figures, Load
from bench.servers import ROOT, RunFailed, Server
from bench.tables import PotGame
from bench.valve import Valve

PACE = 1
SLOWER_AT_MOST, LARGER_AT_MOST = 5, 2
SPELLS = ("guide", "home", "bots", "guests", "forget", "prune", "backup", "redis")

Work = Callable[[], Awaitable[Any]]


@dataclass
class Site:
    server: Server
    scale: int
    visitors: ProcessPoolExecutor
    redis: Valve | None

    async def visit(self, chore: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.wrap_future(self.visitors.submit(chore, *arguments))

    async def rush(self, path: str, visitors: int, times: int = 1, cookies: str = "") -> None:
        await self.visit(chores.rush, self.server.url, path, visitors, times, cookies)


async def _prepare(site: Site, chosen: Collection[str]) -> dict[str, Work]:
    """The work of each spell, by its title."""
    from bench import histories  # Its models need Django to have been set up.

    url, scale, spells = site.server.url, site.scale, dict[str, Work]()
    hands = 2000 * scale
    if "guide" in chosen:
        title = f"{12 * scale} first visits to How to play at once"
        spells[title] = partial(site.rush, "/how-to-play/", 12 * scale)
    if "home" in chosen:
        spells[f"400 home pages at once, {scale} times"] = partial(site.rush, "/", 400, scale)
    if "bots" in chosen:
        title = f"Perfect bots meet {scale} new pots"
        spells[title] = partial(site.visit, chores.play_bots, url, scale)
    if "guests" in chosen:
        guests, table = 100 * scale, list[str]()

        async def pass_through() -> None:
            table.extend(await site.visit(chores.pass_through, url, guests))

        spells[f"{guests:,} guests named Sam pass through a game"] = pass_through
        spells[f"{4 * scale} reviews of that game at once"] = lambda: site.rush(
            f"{table[0]}/night/1/", 4 * scale, cookies=table[1]
        )
    if "forget" in chosen:
        for game, seats, company in ("dealer", 1, "the dealer"), ("friends", 2, "a friend"):
            browser, *_ = (await histories.played(url, game, seats, hands)).browsers
            title = f"Forget me, after {hands:,} hands with {company}"
            spells[title] = partial(site.visit, chores.forget, browser)
    if "prune" in chosen:
        closed = await histories.played(url, "dealer", 1, hands)
        await asyncio.to_thread(closed.browsers[0].post, f"{closed.path}/leave")
        spells[f"`prune` of a table of {hands:,} hands"] = partial(site.visit, _prune)
    if "backup" in chosen:
        await histories.played(url, "dealer", 1, hands)
        spells[f"`backup` of {hands:,} hands or more"] = partial(site.visit, _manage, "backup")
    return spells


def _prune() -> None:
    if "Pruned 0" in (said := _manage("prune", "--tables", "0")):
        raise RunFailed(said)


def _manage(*arguments: str) -> str:
    command = [sys.executable, "manage.py", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise RunFailed(done.stdout + done.stderr)
    return done.stdout


async def _spell(server: Server, tables: list[PotGame], seconds: float, work: Work) -> Figures:
    """The tables play for that long, or until the work is done."""

    async def timed() -> float:
        # After `play` has collected its garbage.
        await asyncio.sleep(0.1)
        began = time.perf_counter()
        await work()
        return time.perf_counter() - began

    working, sizes = asyncio.create_task(timed()), [server.rss_kb]
    playing = asyncio.create_task(runs.play(server, tables, seconds, PACE, outlast=working))
    while not (await asyncio.wait([playing], timeout=0.05))[0]:
        sizes.append(server.rss_kb)
    return playing.result() | {"peak_mb": max(sizes) / 1024, "took_s": await working}


async def _measure(site: Site, load: Load, chosen: Collection[str]) -> AsyncIterator[str]:
    server = site.server
    with runs.watched(server):
        say("Preparing the heavy things ...")
        spells = await _prepare(site, chosen)
        tables = await runs.seated(server, PotGame, range(1, load.tables + 1))
        await runs.start(tables)
        await runs.play(server, tables, load.seconds, PACE)
        spell = partial(_spell, server, tables, load.seconds)
        quiet = await spell(partial(asyncio.sleep, 2 * load.seconds))
        yield "| Meanwhile | Seconds | Median, ms | 99th percentile, ms | Times quiet | Memory |"
        yield "|---" * 6 + "|"
        yield _row("Nothing", quiet, quiet)
        for title, work in spells.items():
            yield _row(title, await spell(work), quiet)
    # The server is right to complain of this one.
    if site.redis and "redis" in chosen:
        with site.redis.shut():
            yield _row("Redis hangs", await spell(partial(asyncio.sleep, load.seconds)), quiet)


def _row(title: str, figures: Figures, quiet: Figures) -> str:
    def ratio(name: str, aim: int) -> str:
        times = figures[name] / quiet[name]
        return f"{times:.1f}" if times <= aim else f"{times:.1f}, over {aim}"

    cells = [f"{figures[name]:.1f}" for name in ("took_s", "p50_ms", "p99_ms")]
    cells += ratio("p99_ms", SLOWER_AT_MOST), ratio("peak_mb", LARGER_AT_MOST)
    return f"| {title} | {' | '.join(cells)} |"


async def _report(site: Site, load: Load, chosen: Collection[str]) -> None:
    async for line in _measure(site, load, chosen):
        sys.stdout.write(line + "\n")
        sys.stdout.flush()


def main() -> None:
    parser = options.parser("bench.isolation", __doc__, tables=100)
    scale = "of the heavy things; default: %(default)s"
    parser.add_argument("--scale", type=options.between(1, 20), default=10, help=scale)
    parser.add_argument("--only", choices=SPELLS, nargs="+", default=SPELLS, help="default: all")
    given = parser.parse_args()
    load = Load(given.tables, given.seconds, PACE, given.hosted)
    with (
        runs.as_a_command(load.tables + 100),
        Valve(servers.given("REDIS_URL"), 6379) if load.hosted else nullcontext() as redis,
        servers.midnight(hosted=load.hosted, redis_url=redis.url if redis else "") as server,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as visitors,
    ):
        server.share_database()
        # Its process starts now, and not during a spell.
        visitors.submit(time.sleep, 0).result()
        asyncio.run(_report(Site(server, given.scale, visitors, redis), load, given.only))


if __name__ == "__main__":
    main()
