"""Two real processes, while Redis or PostgreSQL goes away and comes back."""

import json
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from subprocess import PIPE

import pytest

from tests.support.client import Browser
from tests.support.crowd import Crowd, at_once
from tests.support.hangs import hung
from tests.support.server import ROOT, Server, environment, manage
from tests.support.services import PASSWORD, eventually

NOT_SAVED = "Moves cannot be saved just now. Try again in a moment."
HANG = """
from django.db import transaction
from tables.storage import store
transaction.set_autocommit(False)
store.lock("{}")
print("locked", flush=True)
open(0).read()
"""


class WaitsForRedis(Server):
    """Its relay never gives up, so whatever waits for a Redis that hangs waits for good."""

    program = (
        "-c",
        "import django, runpy; django.setup()\n"
        "from tables.live import relay\n"
        "relay.PATIENCE = 3600; relay.RELAY = relay.Relay()\n"
        "runpy.run_module('tests.support.rigged', run_name='__main__')",
    )


@pytest.fixture
def servers(tmp_path, variables):
    one, other = Server(tmp_path, **variables), Server(tmp_path, **variables)
    try:
        # Together and on an empty database, as a service manager starts them.
        at_once(one.start, other.start)
        yield one, other
    finally:
        one.kill()
        other.kill()
    log = one.log.read_text()
    assert "Traceback" not in log
    assert PASSWORD not in log
    assert one.audit().returncode == 0


@pytest.fixture
def crowd(servers):
    with Crowd(servers[0], servers[1].url) as crowd:
        yield crowd


@contextmanager
def down(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def health(server):
    response = Browser(server.url, "A monitor").get("/health")
    return response.status, json.loads(response.source)


def is_relayed(mover, watcher):
    """A reaction is only ever pushed, and is not there for a heartbeat to find."""
    heard = len(watcher.messages)
    mover.tap("React", emoji="🔥")
    version = mover.version
    watcher.until(lambda: watcher.version >= version)
    return any("🔥" in message.get("cues", "") for message in watcher.messages[heard:])


def test_without_redis_moves_are_saved_and_pages_catch_up(servers, crowd, redis):
    ann, bob = crowd.game("Ann Bob")
    assert is_relayed(bob, ann)
    with down(redis):
        assert health(servers[0]) == (503, {"database": "ok", "redis": "down"})
        crowd.roll(ann, "123456")
        bob.sees("Ann rolls 1, 2, 3, 4, 5, 6.")
        servers[1].kill()
        servers[1].start()
        cy, dee = crowd.game("Cy Dee")
        assert not is_relayed(dee, cy)
    watching = replace(cy.browser, url=servers[1].url, tabs=dee.browser.tabs).open(cy.code)
    eventually(lambda: is_relayed(dee, cy))
    elsewhere = replace(dee.browser, url=servers[0].url).open(cy.code)
    eventually(lambda: is_relayed(elsewhere, watching))
    assert health(servers[0]) == (200, {"database": "ok", "redis": "ok"})
    assert "REDIS_URL" in servers[0].log.read_text()


def test_a_redis_that_hangs_holds_up_no_game(tmp_path, variables, redis):
    with WaitsForRedis(tmp_path, **variables) as server, Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        with hung(redis.process):
            crowd.hand(ann, "145555")
            bob.sees("Ann scores 20")
            # A table that is new to the process, which must ask Redis to follow it.
            cy, dee = crowd.game("Cy Dee")
            crowd.hand(cy, "145566")
            dee.sees("Cy scores 22")


def test_a_page_at_another_process_catches_up_while_redis_hangs(crowd, redis):
    ann, bob = crowd.game("Ann Bob")
    with hung(redis.process):
        crowd.hand(ann, "145555")
        bob.sees("Ann scores 20")
        assert bob.browser.open(bob.code).offers("Roll")


def test_without_the_database_a_move_is_refused_in_words(servers, crowd, postgresql):
    ann, bob = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    with down(postgresql):
        assert ann.send(roll) == NOT_SAVED
        assert health(servers[1]) == (503, {"database": "down", "redis": "ok"})
        page = ann.browser.get("/")
        assert (page.status, "Back in a moment" in page.text) == (503, True)
        heard = len(bob.messages)
        bob.until(lambda: "Heartbeat" in [message["type"] for message in bob.messages[heard:]])
        assert ann.send(roll) == NOT_SAVED
    for server in servers:
        eventually(lambda server=server: health(server)[0] == 200)
    for tab in (ann, bob):
        tab.close()
        eventually(tab.reconnects)
    eventually(lambda: ann.send(roll) is None)
    bob.sees("Ann rolls")
    assert ann.browser.get("/").status == 200
    assert "The database failed" in servers[0].log.read_text()


def test_while_postgresql_hangs_pages_are_answered_and_what_is_refused_is_not_made(
    servers, crowd, postgresql
):
    ann, bob = tabs = crowd.game("Ann Bob")
    roll, heard = ann.command("Roll"), len(bob.catch_up().messages)
    leave = f"/t/{bob.code}/leave"
    with hung(postgresql.process):
        # Until there have been more heartbeats than a page that owed an echo would be sent.
        while sum(message["type"] == "Heartbeat" for message in bob.messages[heard:]) < 6:
            refusal, left = at_once(lambda: ann.send(roll), lambda: bob.browser.post(leave))
            assert (refusal, left.status) == (NOT_SAVED, 503)
            assert "Nothing can be saved" in left.text
    for server in servers:
        eventually(lambda server=server: health(server)[0] == 200)
    # It would be refused as a repeat if any of those had been made.
    eventually(lambda: ann.send(roll) is None, within=20)
    bob.sees("Ann rolls")
    assert all(tab.connected for tab in tabs)
    assert servers[0].sql("SELECT count(*) FROM tables_seat WHERE present") == [(2,)]


def test_a_process_that_hangs_in_a_move_does_not_keep_its_table(tmp_path, variables, crowd):
    """As when its machine is lost. Those who wait for that table use up a process's threads."""
    ann, bob = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", HANG.format(ann.code)]
    env = environment(tmp_path, **variables)
    with subprocess.Popen(command, cwd=ROOT, env=env, stdin=PIPE, stdout=PIPE) as holder:
        assert holder.stdout.readline() == b"locked\n"
        assert ann.send(roll) == NOT_SAVED
        eventually(lambda: ann.send(roll) is None, within=30)
        bob.sees("Ann rolls")


def test_a_clock_fires_once_though_both_processes_sweep(servers, crowd):
    _, bob, cy = crowd.game("Ann Bob Cy")
    servers[0].skip(61)
    for tab in (bob, cy):
        tab.sees("Ann runs out of time")
    assert servers[0].sql("SELECT count(*) FROM tables_event WHERE kind = 'TimedOut'") == [(1,)]


def test_the_processes_share_their_count_of_wrong_codes(tmp_path, variables):
    variables["MIDNIGHT_LIMITS"] = "wrong_codes_an_hour=2"
    with Server(tmp_path, **variables) as one, Server(tmp_path, **variables) as other:
        guesses = [Browser(it.url, "Mal").get("/t/AAAAAA").status for it in (one, other, one)]
    assert guesses == [404, 404, 429]


def test_a_database_that_cannot_be_reached_is_named_at_start(tmp_path, variables):
    variables["DATABASE_URL"] += "_misspelt"
    result = manage(tmp_path, "serve", "--port", "0", **variables)
    (line,) = result.stderr.splitlines()
    assert "DATABASE_URL" in line
    assert "does not exist" in line
    assert PASSWORD not in line
