"""`make chaos`: scripted tables play on while their servers are killed under them."""

import argparse
import logging
import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import django

from tests import services
from tests.crowd import Crowd
from tests.server import Server

SET_UPS = ("postgresql", "sqlite")
MOVES_ON_WITHIN = 120
MOVES_AFTERWARDS = 10
DOWN_FOR = (2, 6)


def run(set_up, *, seed, kills, tables):
    """Gives a summary, and everything that went wrong."""
    from tests.scripted import seat_tables

    random = Random(seed)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        backing, variables = [], {}
        if set_up == "postgresql":
            backing = [stack.enter_context(it()) for it in (services.PostgreSQL, services.Redis)]
            variables = services.variables(*(service.url for service in backing))
        servers = [stack.enter_context(Server(folder, **variables)) for _ in backing or [None]]
        urls, server = [server.url for server in servers], servers[0]
        playing = seat_tables(stack.enter_context(Crowd(server, *urls[1:])), tables, urls, random)
        with ExitStack() as threads:
            for table in playing:
                table.start()
                threads.callback(table.join)
            threads.callback(lambda: [table.stopping.set() for table in playing])
            victims = [*random.choices(servers, k=kills), *backing]
            random.shuffle(victims)
            for victim in victims:
                _until_they_move(playing, random.randint(tables, 3 * tables))
                _strike(victim, random)
            faults = list(_stuck(playing))
        for table in playing:
            faults += [f"Table {table.code}: {fault}" for fault in table.faults_against(server)]
        if (audit := server.audit()).returncode:
            faults.append(audit.stdout + audit.stderr)
        if "Traceback" in (log := server.log.read_text()):
            faults.append(log)
        [(late,)] = server.sql(
            "SELECT count(*) FROM tables_event WHERE kind IN ('TimedOut', 'PlayedFor')"
        )
    return (
        f"{set_up}: {tables} tables made {_moves(playing)} moves through {kills} kills and "
        f"{len(backing)} restarts. {sum(len(table.in_doubt) for table in playing)} were cut off "
        f"and sent again, and {late} turns ran out of time. Faults: {len(faults)}."
    ), faults


def _strike(victim, random):
    if isinstance(victim, Server):
        victim.kill()
    else:
        victim.stop()
        time.sleep(random.uniform(*DOWN_FOR))
    victim.start()


def _moves(playing):
    return sum(len(table.accepted) for table in playing)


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


def main():
    parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1424)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--only", choices=SET_UPS)
    options = vars(parser.parse_args())
    only, failed = options.pop("only"), False
    if options["kills"] < 0 or options["tables"] < 1:
        parser.error("it takes at least 1 table, and 0 or more kills")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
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
