"""Table time, against a wall clock that the test moves."""

from types import SimpleNamespace

import pytest

from tables.models import Uptime
from tables.storage import clock
from tables.storage.clock import GRACE, Clock


@pytest.fixture
def wall(db, monkeypatch):
    wall = SimpleNamespace(now=5000.0, time=lambda: wall.now)
    monkeypatch.setattr(clock, "time", wall)
    return wall


def test_table_time_keeps_up_with_the_wall_while_a_server_runs(wall):
    running = Clock()
    for _ in range(20):
        assert running.now() == wall.now
        wall.now += 0.75


@pytest.mark.parametrize("silence", [3, 86_400, -3600])
def test_an_outage_or_a_clock_set_back_leaves_every_deadline_further_off(wall, silence):
    stopped_at = Clock().now()
    wall.now += silence
    assert Clock().now() == stopped_at - GRACE


def test_servers_that_start_together_give_an_outage_back_once(wall):
    stopped_at = Clock().now()
    wall.now += 600
    assert [Clock().now(), Clock().now()] == [stopped_at - GRACE] * 2


@pytest.mark.parametrize(("runs_for", "gained"), [(0, 0), (4, 0), (GRACE + 3, 3)])
def test_the_grace_of_one_outage_after_another_does_not_pile_up(wall, runs_for, gained):
    began = Clock().now()
    for outages in range(20):
        wall.now += 5
        restarted = Clock()
        assert restarted.now() == began - GRACE + outages * gained
        for _ in range(runs_for):
            wall.now += 1
            restarted.now()


def test_a_move_just_after_a_restore_has_the_time_of_the_backup(wall):
    running = Clock()
    backed_up_at, backup = running.now(), Uptime.objects.get()
    for _ in range(80):
        wall.now += 1
        running.now()
    backup.save()
    assert running.now_in_transaction() == backed_up_at - GRACE
    assert running.now() == backed_up_at - GRACE


def test_one_servers_absence_is_no_outage_while_another_runs(wall):
    stalled, running = Clock(), Clock()
    stalled.now()
    for _ in range(10):
        wall.now += 1
        running.now()
    assert stalled.now() == wall.now
