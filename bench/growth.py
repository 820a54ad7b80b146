"""Whether a move or a list costs more with more tables, rounds or leavers, or a fuller database."""

import asyncio
import secrets
import sqlite3
import statistics
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from bench import chores, runs, servers
from bench.pages import Browser
from bench.progress import say
from bench.runs import Figures
from bench.servers import ROOT, Server
from bench.tables import PotGame

FEW, MANY = 100, 1000
ROUNDS, EVENTS, LEAVERS = 500, 1_000_000, 1000
SECONDS, LAPS, VISITS = 8, 5, 25
# Pages that have just had news are spared heartbeats, which would flatter the lists.
UNTIL_QUIET = 3
BETWEEN_ECHOES = 9
LISTS = {
    "find_ms": "/find/",
    "admin_tables_ms": "/admin/tables/table/",
    "admin_players_ms": "/admin/tables/player/",
}
SHOWN = ("cpu_ms_per_move", "idle_cpu_percent", "rss_mb", *LISTS)

Costs = defaultdict[str, list[float]]


@dataclass(frozen=True)
class Site:
    server: Server
    playing: Sequence[PotGame]
    moderator: Browser


async def tables(server: Server) -> None:
    with servers.midnight() as other, runs.watched(other):
        many, few = await _site(server, MANY), await _site(other, FEW)
        await _compare({f"{FEW:,} tables": few, f"{MANY:,} tables": many})


async def events(server: Server) -> None:
    with servers.midnight() as other, runs.watched(other):
        full, new = await _site(server, FEW), await _site(other, FEW)
        await runs.play(server, full.playing, 2 * SECONDS)
        await asyncio.to_thread(_fill, Path(server.environment["MIDNIGHT_DATA"]))
        await _compare({"A new database": new, f"{EVENTS:,} events": full})


async def rounds(server: Server) -> None:
    """Four old tables take turns with four that have just begun, on a warm server of their own."""
    old = await runs.seated(server, PotGame, range(4))
    while (reached := min(table.pages[0].round for table in old)) < ROUNDS:
        say(f"Round {max(reached, 0)} of {ROUNDS} ...")
        await runs.play(server, old, SECONDS / 2)
    first, last = Costs(list), Costs(list)
    with servers.midnight() as other, runs.watched(other):
        await runs.play(other, await runs.seated(other, PotGame, range(4)), SECONDS)
        for lap in range(1, 2 * LAPS + 1):
            new = await runs.seated(other, PotGame, range(4 * lap, 4 * lap + 4))
            for cost, where, playing in (first, other, new), (last, server, old):
                figures = await runs.play(where, playing, SECONDS / 2)
                cost["cpu_ms_per_move"].append(figures["cpu_ms_per_move"])
    _print_averages({"From round 1": first, f"From round {ROUNDS}": last})


async def leavers(server: Server) -> None:
    """A table that guests have passed through takes turns with one that none has."""
    old, new = await runs.seated(server, PotGame, range(2))
    await chores.pass_guests_through(old, LEAVERS)
    none, many = Costs(list), Costs(list)
    for _ in range(2 * LAPS):
        for cost, table in (none, new), (many, old):
            figures = await runs.play(server, [table], SECONDS / 4)
            cost["cpu_ms_per_move"].append(figures["cpu_ms_per_move"])
    _print_averages({"No leavers": none, f"{LEAVERS:,} leavers": many})


async def memory(server: Server) -> None:
    await runs.start(playing := await runs.seated(server, PotGame, range(250)))
    for half_minutes in range(1, 9):
        _print(f"After {30 * half_minutes} s", await runs.play(server, playing, 30))


async def _site(server: Server, tables: int) -> Site:
    moderator = await asyncio.to_thread(_moderator, server)
    await runs.start(playing := await runs.seated(server, PotGame, range(tables)))
    return Site(server, playing, moderator)


async def _compare(sites: dict[str, Site]) -> None:
    """They take turns, because a shared machine's speed drifts by more than the growth."""
    costs = {name: Costs(list) for name in sites}
    for site in sites.values():
        await runs.play(site.server, site.playing, SECONDS)
    for lap in range(1, LAPS + 1):
        say(f"Lap {lap} of {LAPS} ...")
        for name, site in sites.items():
            figures = await runs.play(site.server, site.playing, SECONDS)
            costs[name]["cpu_ms_per_move"].append(figures["cpu_ms_per_move"])
        await asyncio.sleep(UNTIL_QUIET)
        idling = await asyncio.gather(*(_idle_percent(site.server) for site in sites.values()))
        for name, percent in zip(sites, idling, strict=True):
            costs[name]["idle_cpu_percent"].append(percent)
        for _, (figure, path), (name, site) in product(range(VISITS), LISTS.items(), sites.items()):
            costs[name][figure].append(await asyncio.to_thread(_visit_ms, site.moderator, path))
    _print_averages(costs)


async def _idle_percent(server: Server) -> float:
    before = server.cpu_ms
    await asyncio.sleep(BETWEEN_ECHOES)
    return (server.cpu_ms - before) / BETWEEN_ECHOES / 10


def _visit_ms(browser: Browser, path: str) -> float:
    began = time.perf_counter()
    browser.get(path)
    return 1000 * (time.perf_counter() - began)


def _moderator(server: Server) -> Browser:
    password, browser = secrets.token_hex(), Browser(server.url)
    command = [sys.executable, "manage.py", "add_moderator", "bench"]
    subprocess.check_output(command, cwd=ROOT, env=server.environment, input=password.encode())
    browser.get("/admin/login/")
    browser.post("/admin/login/", username="bench", password=password)
    return browser


def _fill(data: Path) -> None:
    """Copies the tables that were played, with their seats and history, as ones that are over."""
    with closing(sqlite3.connect(data / "midnight.sqlite3", timeout=20)) as db:
        ((tables, events),) = db.execute("SELECT max(table_id), max(id) FROM tables_event")
        for copy in range(1, EVENTS // events + 1):
            shift = {"tables": tables, "events": events, "copy": copy}
            with db:
                for statement in _COPIES:
                    db.execute(statement, shift)


_COPIES = (
    """INSERT INTO tables_table
    (id, code, game, secret, created_at, format, version, snapshot, listed, attended, deleting)
    SELECT id + :copy * :tables, printf('%06d', id + :copy * :tables), game, secret, created_at,
    format, version, snapshot, 0, 0, 0 FROM tables_table WHERE id <= :tables""",
    """INSERT INTO tables_seat (table_id, number, player_id, present)
    SELECT table_id + :copy * :tables, number, player_id, 0
    FROM tables_seat WHERE table_id <= :tables""",
    """INSERT INTO tables_event
    (id, table_id, version, position, kind, format, data, player_id, created_at)
    SELECT id + :copy * :events, table_id + :copy * :tables, version, position, kind, format, data,
    player_id, created_at FROM tables_event WHERE id <= :events""",
    """INSERT INTO tables_transfer (event_id, source, target, amount)
    SELECT event_id + :copy * :events, source, target, amount
    FROM tables_transfer WHERE event_id <= :events""",
)


def _print_averages(costs: dict[str, Costs]) -> None:
    for name, cost in costs.items():
        for average in (statistics.median, statistics.mean):
            averages = {figure: round(average(cost[figure]), 2) for figure in cost}
            _print(f"{name}, {average.__name__}", averages)


def _print(when: str, figures: Figures) -> None:
    shown = (name for name in SHOWN if name in figures)
    sys.stdout.write(f"{when:26}" + "  ".join(f"{name} {figures[name]}" for name in shown) + "\n")
    sys.stdout.flush()


def main() -> None:
    trials = {trial.__name__: trial for trial in (tables, rounds, events, leavers, memory)}
    parser = ArgumentParser("python -m bench.growth", description=__doc__)
    parser.add_argument("of", choices=trials, help="what grows")
    trial = trials[parser.parse_args().of]
    with runs.as_a_command(FEW + MANY), servers.midnight() as server, runs.watched(server):
        asyncio.run(trial(server))


if __name__ == "__main__":
    main()
