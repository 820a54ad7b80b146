"""Kills the server under its tables, starts it again, and sees whether every table goes on."""

import asyncio
import json
import sys
import time

from bench import options, runs, servers
from bench.pages import PATIENCE
from bench.runs import Figures, Load
from bench.servers import RunFailed, Server
from bench.tables import PotGame

PACE = 2


async def restart(server: Server, load: Load) -> Figures:
    tables = await runs.seated(server, PotGame, range(load.tables))
    await runs.play(server, tables, load.seconds, PACE)
    server.kill()
    killed_at, waits, tries = time.perf_counter(), list[float](), list[int]()

    async def go_on(table: PotGame) -> None:
        """Those who are back play while the rest are still arriving."""
        tries.append(await table.come_back())
        await table.move()
        waits.append(time.perf_counter() - killed_at)
        while len(waits) < len(tables):
            await asyncio.sleep(PACE)
            await table.move()

    starting = asyncio.to_thread(server.restart)
    await asyncio.wait_for(asyncio.gather(starting, *map(go_on, tables)), 2 * PATIENCE)
    await runs.play(server, tables, load.seconds, PACE)
    if lost := sum(any(page.timed_out for page in table.pages) for table in tables):
        raise RunFailed(f"Somebody ran out of time at {lost} tables.")
    return {
        "tables_that_went_on": len(waits),
        "first_move_after_s": round(waits[0], 1),
        "last_table_moved_after_s": round(waits[-1], 1),
        "most_tries": max(tries),
    }


def main() -> None:
    given = options.parser("bench.restart", __doc__, tables=1000).parse_args()
    load = Load(given.tables, given.seconds, hosted=given.hosted)
    with (
        runs.as_a_command(load.tables),
        servers.midnight(hosted=load.hosted) as server,
        runs.watched(server),
    ):
        figures = asyncio.run(restart(server, load))
    sys.stdout.write(json.dumps(figures) + "\n")


if __name__ == "__main__":
    main()
