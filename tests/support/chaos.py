"""`make chaos`: scripted tables play on while their servers are killed, hang or are restored."""

import argparse
import logging
import os
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import django

from tests.support import services
from tests.support.crowd import Crowd
from tests.support.hangs import hung, locked
from tests.support.server import Server, manage
from tests.support.sign_outs import SignOuts

SET_UPS = ("postgresql", "sqlite")
MOVES_ON_WITHIN = 120
MOVES_AFTERWARDS = 10
DOWN_FOR = (2, 6)
# Longer than a move waits for the database, and at times than a lease lasts.
HUNG_FOR = (5, 20)


def run(set_up, *, seed, kills, tables, hangs=0, restores=0):
    """Gives a summary, and everything that went wrong. Each thing hangs that many times."""
    from tests.support.scripted import ClubTable, seat_tables

    random = Random(seed)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        backing, variables = [], {}
        if set_up == "postgresql":
            backing = [stack.enter_context(it()) for it in (services.PostgreSQL, services.Redis)]
            variables = services.variables(*(service.url for service in backing))
        servers = [stack.enter_context(Server(folder, **variables)) for _ in backing or [None]]
        urls, server = [server.url for server in servers], servers[0]
        crowd = stack.enter_context(Crowd(server, *urls[1:]))
        playing, sign_outs, faults = seat_tables(crowd, tables, urls, random), SignOuts(crowd), []
        with ExitStack() as threads:
            for table in playing:
                table.start()
                threads.callback(table.join)
            threads.callback(lambda: [table.stopping.set() for table in playing])
            can_hang = [partial(_hang, it) for it in (server, *backing)]
            if not backing:
                can_hang.append(partial(_lock, folder / "midnight.sqlite3"))
            blows = [partial(_kill, it) for it in (*random.choices(servers, k=kills), *backing)]
            blows += can_hang * hangs
            blows += [partial(_restore, server, playing, sign_outs, faults)] * restores
            random.shuffle(blows)
            for blow in blows:
                _until_they_move(playing, random.randint(tables, 3 * tables))
                sign_outs.again()
                blow(random)
            faults += _stuck(playing)
        faults += [*_misremembered(playing, server), *sign_outs.faults()]
        if (audit := server.audit()).returncode:
            faults.append(audit.stdout + audit.stderr)
        [(late,)] = server.sql(
            "SELECT count(*) FROM tables_event WHERE kind IN ('TimedOut', 'PlayedFor', 'PlayedOut')"
        )
        faults += _close_and_prune([it for it in playing if isinstance(it, ClubTable)], server)
        [(in_seasons,)] = server.sql("SELECT count(*) FROM clubs_game")
        if "Traceback" in (log := server.log.read_text()):
            faults.append(log)
    return (
        f"{set_up}: {tables} tables made {_moves(playing)} moves through {kills} kills, "
        f"{len(backing)} restarts, {len(can_hang) * hangs} hangs, {restores} restores and "
        f"{len(sign_outs.signed_out)} sign-outs. "
        f"{sum(len(table.refused) for table in playing)} were refused as not saved, "
        f"{sum(len(table.in_doubt) for table in playing)} were left in doubt, "
        f"and {late} turns ran out of time. "
        f"Clubs added {in_seasons} games to their seasons. Faults: {len(faults)}."
    ), faults


def _kill(victim, random):
    if isinstance(victim, Server):
        victim.kill()
    else:
        victim.stop()
        time.sleep(random.uniform(*DOWN_FOR))
    victim.start()


def _hang(victim, random):
    with hung(victim.process):
        time.sleep(random.uniform(*HUNG_FOR))


def _lock(file, random):
    with locked(file):
        time.sleep(random.uniform(*HUNG_FOR))


def _restore(server, playing, sign_outs, faults, random):
    """The backup is made in mid-play. What the restore will undo is checked before it does."""
    file = str(server.data / f"backup-{random.random()}")
    done = [manage(server.data, "backup", file, **server.variables)]
    _until_they_move(playing, 3 * len(playing))
    sign_outs.again()
    with ExitStack() as paused:
        for table in playing:
            paused.enter_context(table.playing)
        faults += _misremembered(playing, server)
        secrets = _secrets(server)
        done.append(manage(server.data, "restore", file, **server.variables))
        if secrets & _secrets(server):
            faults.append("A restored table would roll the same dice again.")
        for table in playing:
            table.start_afresh(server)
    faults += [command.stderr for command in done if command.returncode]


def _secrets(server):
    return {bytes(secret) for (secret,) in server.sql("SELECT secret FROM tables_table")}


def _misremembered(playing, server):
    return [f"Table {it.code}: {fault}" for it in playing for fault in it.faults_against(server)]


def _moves(playing):
    return sum(table.moves for table in playing)


def _until_they_move(playing, moves):
    goal = _moves(playing) + moves
    services.eventually(lambda: _moves(playing) >= goal, MOVES_ON_WITHIN)


def _stuck(playing):
    goals = {table: len(table.accepted) + MOVES_AFTERWARDS for table in playing}

    def behind():
        return [table for table, goal in goals.items() if len(table.accepted) < goal]

    try:
        services.eventually(lambda: not behind(), MOVES_ON_WITHIN)
    except AssertionError:
        for table in behind():
            yield f"Table {table.code} is stuck at: {[tab.html.text for tab in table.tabs]}"


def _close_and_prune(club_tables, server):
    """Closing adds any game that was under way, and `prune` audits a table before deleting it."""
    for table in club_tables:
        for tab in table.tabs:
            tab.leave()
    seasons = "SELECT * FROM clubs_placing ORDER BY id"
    before = server.sql(seasons)
    pruned = manage(server.data, "prune", "--tables=0", **server.variables)
    if pruned.returncode or server.sql("SELECT 1 FROM clubs_clubtable"):
        yield f"A club's table was not pruned: {pruned.stdout}{pruned.stderr}"
    if server.sql(seasons) != before:
        yield "Pruning changed a season."


def main():
    parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1424)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--hangs", type=int, default=1, help="of each service and of a process")
    parser.add_argument("--restores", type=int, default=2)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--only", choices=SET_UPS)
    options = vars(parser.parse_args())
    only, failed = options.pop("only"), False
    if min(options["kills"], options["hangs"], options["restores"]) < 0 or options["tables"] < 1:
        parser.error("it takes at least 1 table, and 0 or more kills, hangs and restores")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    for set_up in [only] if only else SET_UPS:
        summary, faults = run(set_up, **options)
        sys.stdout.write("\n".join([*faults, summary, ""]))
        sys.stdout.flush()
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
