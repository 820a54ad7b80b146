"""Kills the server under its tables, starts it again, and sees whether every table goes on."""

import asyncio
import json
import sys
import time
from contextlib import suppress

from bench import options, runs, servers
from bench.pages import PATIENCE
from bench.progress import Progress, say
from bench.runs import Figures, Load
from bench.servers import RunFailed, Server
from bench.tables import PotGame

PACE = 2


async def restart(server: Server, load: Load) -> Figures:
    tables = await runs.seated(server, PotGame, range(load.tables))
    await runs.start(tables)
    await runs.play(server, tables, load.seconds, PACE)
    say("Killing the server ...")
    server.kill()
    killed_at, waits, tries = time.perf_counter(), list[float](), list[int]()
    progress = Progress("Back", len(tables))

    async def go_on(table: PotGame) -> None:
        """Those who are back play while the rest are still arriving."""
        tries.append(await table.come_back())
        while not await table.move():
            pass
        waits.append(time.perf_counter() - killed_at)
        progress.advance()
        while len(waits) < len(tables):
            await asyncio.sleep(PACE)
            await table.move()

    starting = asyncio.to_thread(server.restart)
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(starting, *map(go_on, tables)), 2 * PATIENCE)
    if not waits:
        raise RunFailed("No table came back.")
    return {
        "tables_that_went_on": len(waits),
        "first_move_after_s": round(waits[0], 1),
        "last_table_moved_after_s": round(waits[-1], 1),
        "most_tries": max(tries),
        "tables_that_lost_a_turn": sum(any(page.timed_out for page in it.pages) for it in tables),
        "setbacks": runs.report_setbacks(tables),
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
