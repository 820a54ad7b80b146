"""A move's CPU at English tables and at tables of four languages.

The servers take short turns, because a shared machine's speed drifts by more than they differ.
"""

import asyncio
import statistics
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import partial

from bench import options, runs, servers
from bench.progress import say
from bench.servers import Server
from bench.tables import PotGame

FOUR = ("en", "de", "ja", "ar")
TURN = 1


async def take_turns(
    sites: dict[str, tuple[Server, tuple[str, ...]]], tables: int, seconds: float
) -> dict[str, list[float]]:
    """Gives each site's CPU a move, lap by lap."""
    playing, costs = {}, defaultdict(list)
    for name, (server, languages) in sites.items():
        kind = partial(PotGame, languages=languages)
        playing[name] = await runs.seated(server, kind, range(tables))
    for name, (server, _) in sites.items():
        await runs.start(playing[name])
        await runs.play(server, playing[name], runs.WARM_UP)
    say("Taking turns ...")
    for _lap in range(max(1, round(seconds / TURN))):
        for name, (server, _) in sites.items():
            costs[name].append((await runs.play(server, playing[name], TURN))["cpu_ms_per_move"])
    return costs


def main() -> None:
    parser = options.parser("bench.languages", __doc__, tables=100)
    options.add_beside(parser)
    given = parser.parse_args()
    wanted = {f"English, in {root.name}": (root, ()) for root in given.beside}
    wanted_here = {"English": (servers.ROOT, ()), "Four languages": (servers.ROOT, FOUR)}
    with runs.as_a_command(given.tables * (len(wanted) + 2)), ExitStack() as running:
        sites = {}
        for name, (root, languages) in (wanted | wanted_here).items():
            server = running.enter_context(servers.midnight(hosted=given.hosted, root=root))
            running.enter_context(runs.watched(server))
            sites[name] = server, languages
        costs = asyncio.run(take_turns(sites, given.tables, given.seconds))
    first = next(iter(costs.values()))
    for name, laps in costs.items():
        ratio = statistics.median(ours / its for ours, its in zip(laps, first, strict=True))
        sys.stdout.write(f"{name}: {statistics.median(laps):.2f} ms, {ratio:.2f} times the first\n")


if __name__ == "__main__":
    main()
