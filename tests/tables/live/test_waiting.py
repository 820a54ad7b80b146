"""No clock runs against a player whom the server keeps waiting."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from tables.live import connect_queue, sweep, waiting
from tables.models import Table, Uptime
from tests.support.client import PATIENCE

pytestmark = pytest.mark.one_process
LONGER_THAN_A_TURN = 300


@pytest.fixture
def wall(site, monkeypatch):
    wall = SimpleNamespace(now=5000.0, time=lambda: wall.now)
    for module in (waiting, connect_queue):
        monkeypatch.setattr(module, "time", wall)
    Uptime.objects.create(beat_at=wall.now)
    return wall


def let_time_pass(site, wall, seconds):
    wall.now += seconds
    site.run(sweep.hold_clocks())
    site.skip(seconds)


def test_a_turn_lasts_while_its_player_is_in_the_queue(site, crowd, wall, monkeypatch):
    ann, _ = crowd.game("Ann Bob")
    cy, _ = crowd.game("Cy Dee")
    site.hang_up(ann)
    monkeypatch.setattr(connect_queue, "_places", places := asyncio.Semaphore(0))
    monkeypatch.setattr(connect_queue, "REASSURE_EVERY", 0.01)
    monkeypatch.setattr(connect_queue, "REASSURANCES", 10_000)
    with ann.browser.socket(f"/t/{ann.code}/socket", site.url) as socket:
        assert json.loads(socket.recv(PATIENCE)) == {"type": "Queued"}
        let_time_pass(site, wall, LONGER_THAN_A_TURN)
        assert "TimedOut" not in site.events(ann.code)
        assert "TimedOut" in site.events(cy.code)

        site.daphne.loop.call_soon_threadsafe(places.release)
        while json.loads(socket.recv(PATIENCE))["type"] != "Changed":
            pass
        let_time_pass(site, wall, 20)
        assert "TimedOut" not in site.events(ann.code)
        let_time_pass(site, wall, LONGER_THAN_A_TURN)
        assert "TimedOut" in site.events(ann.code)


def test_a_player_who_is_simply_gone_runs_out_of_time(site, crowd, wall):
    ann, _ = crowd.game("Ann Bob")
    site.hang_up(ann)
    let_time_pass(site, wall, LONGER_THAN_A_TURN)
    assert "TimedOut" in site.events(ann.code)


def test_processes_that_both_keep_people_waiting_give_each_second_back_once(site, crowd, wall):
    ann, _ = crowd.game("Ann Bob")
    site.hang_up(ann)
    since = wall.now
    wall.now += 7
    waiting.hold_clocks(since)
    wall.now += 1
    waiting.hold_clocks(since)
    assert Table.objects.get().held_for == 8


def test_connections_not_yet_accepted_count_only_once_they_have_had_to_wait(wall):
    connect_queue.note_backlog(exists=True)
    assert connect_queue.kept_waiting_since() is None
    since, wall.now = wall.now, wall.now + 1
    connect_queue.note_backlog(exists=True)
    assert connect_queue.kept_waiting_since() == since
    connect_queue.note_backlog(exists=False)
    assert connect_queue.kept_waiting_since() is None


def test_a_party_learns_at_once_that_its_finish_has_come_nearer(site, crowd, wall):
    ann, _ = crowd.table("Ann Bob", "party")
    site.hang_up(ann)
    before, since, wall.now = site.state(ann.code).behind, wall.now, wall.now + 3
    waiting.hold_clocks(since)
    site.skip(0)
    assert site.state(ann.code).behind == before + 3
