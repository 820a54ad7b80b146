"""A real server, killed with SIGKILL in mid-play and started again."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tables.rules.seating import attendance
from tables.storage import clock
from tests.support.crowd import Crowd
from tests.support.server import Server

KILLS = 4
AN_HOUR = 3600


def play_until_cut_off(tab, random):
    """Make every move that is offered, as fast as it comes."""

    def next_move():
        move = tab.offers("Roll", "Keep", "Ready")
        return move if move and move.get("ready", True) else None

    with suppress(ConnectionError, ConnectionClosed):
        while True:
            tab.until(lambda: next_move() or not tab.connected)
            move, dice = next_move() or {"type": "Ping"}, tab.dice
            if move["type"] == "Keep":
                move["faces"] = random.sample(dice, random.randint(1, len(dice)))
            refusal = tab.send(move)
            assert refusal is None, refusal


def kill_in_mid_play(server, tabs, random):
    last = tabs[0].version + random.randint(8, 25)
    with ThreadPoolExecutor(len(tabs)) as threads:
        players = [threads.submit(play_until_cut_off, tab, Random(random.random())) for tab in tabs]
        try:
            tabs[0].until(lambda: tabs[0].version >= last)
        finally:
            server.kill()
    for player in players:
        player.result()


def stay_down_for(server, seconds):
    """The wall clock cannot be moved on, so all that was recorded by it is moved back."""
    server.sql("UPDATE tables_uptime SET beat_at = beat_at - ?", seconds)
    server.skip(seconds)
    for expiring in ("tables_connection", "tables_lease"):
        server.sql(f"UPDATE {expiring} SET expires_at = expires_at - ?", seconds)


@pytest.mark.slow
def test_a_killed_server_loses_no_move_no_chip_and_nobodys_turn(tmp_path, new_database):
    random = Random(1424)
    with Server(tmp_path, **new_database()) as server, Crowd(server) as crowd:
        tabs = crowd.game("Ann Bob Cy")
        server.sql("UPDATE tables_table SET secret = ?", random.randbytes(32))
        for _ in range(KILLS):
            kill_in_mid_play(server, tabs, random)
            for tab in tabs:
                tab.close()
            [(stored,)] = server.sql("SELECT version FROM tables_table")
            assert stored >= max(tab.version for tab in tabs)
            stay_down_for(server, AN_HOUR)
            server.start()
            for tab in tabs:
                tab.connect()
                # A new page has the end of the history, which is all from the database.
                history = tab.browser.get(f"/t/{tab.code}").log
                assert len(history) > 8
                assert tab.log[-len(history) :] == history
        assert {"PotWon", "Pushed"} & set(kinds(server))
        assert not {"TimedOut", "SatOut", "BecameHost"} & set(kinds(server))
        assert server.audit().returncode == 0
        assert server.log.read_text() == ""


@pytest.mark.slow
def test_a_clock_goes_on_from_where_the_server_stopped(tmp_path, new_database):
    with Server(tmp_path, **new_database()) as server, Crowd(server) as crowd:
        _, bob = crowd.game("Ann Bob")
        server.kill()
        stay_down_for(server, AN_HOUR)
        server.start()
        bob.close()
        bob.connect()
        server.skip(clock.GRACE + attendance.GRACE)
        bob.sees("Offline")
        bob.until(lambda: bob.messages[-1]["type"] == "Heartbeat")
        assert "TimedOut" not in kinds(server)
        server.skip(70 - clock.GRACE - attendance.GRACE)
        bob.sees("Ann runs out of time")
        assert bob.catch_up().offers("Roll")


@pytest.mark.slow
def test_the_first_back_after_a_restart_do_not_end_a_partys_round(tmp_path, new_database):
    with Server(tmp_path, **new_database()) as server, Crowd(server) as crowd:
        ann, bob = crowd.table("Ann Bob", "party")
        ann.tap("Start")
        crowd.hand(ann, "145555")
        server.kill()
        stay_down_for(server, 17)
        server.start()
        assert ann.reconnects()
        server.skip(clock.GRACE)
        ann.until(lambda: ann.messages[-1]["type"] == "Heartbeat")
        assert bob.reconnects()
        crowd.hand(bob, "146666")
        bob.sees("You scored 24 this round")


def kinds(server):
    return [kind for (kind,) in server.sql("SELECT kind FROM tables_event")]
