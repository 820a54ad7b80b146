"""What the ways in cost the server: the home page, seating a table of four, and a socket."""

import asyncio
import sys
from argparse import ArgumentParser
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from statistics import median

from bench import options, runs, servers
from bench.pages import Browser
from bench.progress import say
from bench.servers import ROOT, Server
from bench.tables import SEATS, PotGame

VISITS_A_TABLE = 5

# Milliseconds of CPU, by the way in.
Costs = dict[str, float]


async def _lap(server: Server, numbers: range) -> Costs:
    """Each way is taken by one visitor after another, unless it is said to be in a crowd."""
    tables, costs = [PotGame(server.url, number) for number in numbers], Costs()
    sockets, visits = SEATS * len(tables), VISITS_A_TABLE * len(tables)

    async def measure(way: str, times: int, *steps: Callable[[], Awaitable[object]]) -> None:
        await _until_idle(server)
        before = server.cpu_ms
        for step in steps:
            await step()
        costs[way] = (server.cpu_ms - before) / times

    def home(browser: Browser) -> Callable[[], Awaitable[bytes]]:
        return partial(asyncio.to_thread, browser.get, "/")

    async def hang_up() -> None:
        await asyncio.gather(*(table.hang_up() for table in tables))

    strangers = (Browser(server.url) for _ in range(visits))
    await measure("Home, for a stranger", visits, *map(home, strangers))
    await measure("Seating a table of four", len(tables), *(table.seat for table in tables))
    await runs.start(tables)
    players = [table.pages[0].browser for table in tables] * VISITS_A_TABLE
    await measure("Home, for a player with a seat", visits, *map(home, players))
    await hang_up()
    returning = (partial(page.come_back, table.path) for table in tables for page in table.pages)
    await measure("A socket", sockets, *returning)
    await hang_up()
    crowd = [table.come_back for table in tables]
    await measure("A socket in a crowd", sockets, lambda: asyncio.gather(*(go() for go in crowd)))
    await hang_up()
    runs.report_setbacks(tables)
    return costs


async def _until_idle(server: Server) -> None:
    """Waits until the server has dealt with the last step, such as with sockets that closed."""
    spent = -1e9
    while server.cpu_ms > spent + 20:
        spent = server.cpu_ms
        await asyncio.sleep(0.2)


def _report(laps: dict[str, list[Costs]]) -> None:
    """The median of the laps. Beside another checkout's cost is the share of it that ours is."""
    ours, *_ = medians = [
        {way: median(lap[way] for lap in each) for way in each[0]} for each in laps.values()
    ]
    sys.stdout.write(f"| CPU, ms | {' | '.join(laps)} |\n{'|---' * (1 + len(laps))}|\n")
    for way, cost in ours.items():
        others = (f"{other[way]:.1f} ({cost / other[way]:.2f})" for other in medians[1:])
        sys.stdout.write(f"| {' | '.join([way, f'{cost:.1f}', *others])} |\n")


def main() -> None:
    parser = ArgumentParser("python -m bench.ways_in", description=__doc__)
    usual = "default: %(default)s"
    parser.add_argument("--tables", type=options.between(1, 250), default=25, help=usual)
    parser.add_argument("--laps", type=options.between(1, 50), default=5, help=usual)
    options.add_beside(parser)
    given = parser.parse_args()
    roots = {"Midnight": ROOT} | {f"In {root.name}": root for root in given.beside}
    laps: dict[str, list[Costs]] = {name: [] for name in roots}
    with runs.as_a_command(given.tables), ExitStack() as stack:
        running = {}
        for name, root in roots.items():
            running[name] = stack.enter_context(servers.midnight(root=root))
            stack.enter_context(runs.watched(running[name]))
        # They take turns, since a shared machine's speed drifts. Lap 0 only warms them.
        for lap in range(given.laps + 1):
            say(f"Lap {lap} of {given.laps} ...")
            for name, server in running.items():
                numbers = range(lap * given.tables, (lap + 1) * given.tables)
                laps[name].append(asyncio.run(_lap(server, numbers)))
    _report({name: each[1:] for name, each in laps.items()})


if __name__ == "__main__":
    main()
