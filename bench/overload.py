"""Adds tables until the server turns them away, and sees how those in play then fare."""

import asyncio
import json
import sys
from itertools import count

from bench import options, runs, servers
from bench.pages import FormRefused
from bench.progress import say
from bench.runs import Figures, Load
from bench.servers import Server
from bench.tables import PotGame


async def _overload(server: Server, load: Load, pace: float) -> Figures:
    """Newcomers keep knocking throughout. They start to play at the next spell."""
    tables, refused = list[PotGame](), 0

    async def knock() -> None:
        nonlocal refused
        for number in count():
            if len(tables) >= load.tables:
                return
            try:
                await (table := PotGame(server.url, number)).seat()
                await table.move()
                tables.append(table)
            except FormRefused:
                refused += 1
                await asyncio.sleep(runs.TRY_AGAIN_AFTER)

    knocking, figures, full_spells = asyncio.create_task(knock()), Figures(), 0
    while not (tables or knocking.done()):
        await asyncio.wait([knocking], timeout=1)
    while full_spells < 3 and not (figures and knocking.done()):
        playing, had_refused = list(tables), refused
        figures = await runs.play(server, playing, load.seconds, pace) | {"tables": len(playing)}
        full_spells += refused > had_refused
        times = f"median {figures['p50_ms']} ms, 99th percentile {figures['p99_ms']} ms"
        say(f"{len(playing):,} tables: {times}, and {refused} refused so far")
    knocking.cancel()
    return figures | {"new_tables_refused": refused}


def main() -> None:
    parser = options.parser("bench.overload", __doc__, tables=2000)
    pace = "seconds between a table's moves; default: %(default)s"
    parser.add_argument("--pace", type=options.between(0.1, 30), default=1, help=pace)
    given = parser.parse_args()
    load = Load(given.tables, given.seconds, hosted=given.hosted)
    with (
        runs.as_a_command(load.tables),
        servers.midnight(hosted=load.hosted) as server,
        runs.watched(server),
    ):
        figures = asyncio.run(_overload(server, load, given.pace))
    sys.stdout.write(json.dumps(figures) + "\n")


if __name__ == "__main__":
    main()
