"""A process that cannot keep up turns new tables away, and lets those in play go on."""

import logging

import pytest
from prometheus_client import REGISTRY

from midnight.logs import Outages
from tables import logs
from tables.live import overload
from tables.live.overload import BUSY, SLOW, WINDOW, Load, Probe
from tables.models import Table
from tables.storage.attempts import Stalled

QUICK = SLOW / 10


def after(delays, share_of_a_core=1.0):
    """The probes come ten to the second."""
    load = Load()
    for number, delay in enumerate(delays):
        load.note(Probe(delay, ended_at=number / 10, cpu=share_of_a_core * number / 10))
    return load


def seconds_of(delay, seconds):
    return [delay] * round(10 * seconds)


@pytest.mark.parametrize(
    ("delays", "is_busy"),
    [
        (seconds_of(QUICK, 2 * WINDOW), False),
        (seconds_of(2 * SLOW, 2 * WINDOW), True),
        (seconds_of(2 * SLOW, WINDOW / 2), False),
        (seconds_of(QUICK, WINDOW) + seconds_of(100 * SLOW, WINDOW / 3), False),
        (seconds_of(2 * SLOW, 2 * WINDOW) + seconds_of(QUICK, WINDOW), False),
    ],
    ids=["quick", "slow", "just started", "a burst", "recovered"],
)
def test_it_is_busy_only_while_moves_are_steadily_slow(delays, is_busy):
    assert after(delays).is_busy == is_busy


def test_waiting_for_a_failed_database_is_not_being_busy():
    assert not after(seconds_of(2 * SLOW, 2 * WINDOW), share_of_a_core=0.02).is_busy


@pytest.fixture
def overloaded(monkeypatch):
    return lambda: monkeypatch.setattr(overload, "LOAD", after(seconds_of(2 * SLOW, 2 * WINDOW)))


def test_the_log_and_the_metrics_say_so(overloaded, caplog, monkeypatch):
    monkeypatch.setattr(logs, "_warned_at", {})
    assert REGISTRY.get_sample_value("midnight_busy") == 0
    overloaded()
    assert REGISTRY.get_sample_value("midnight_busy") == 1
    assert [record.message[:20] for record in caplog.records] == ["This process is busy"]


@pytest.mark.one_process
@pytest.mark.parametrize("game", ["friends", "party", "practice", "dealer", "open"])
def test_a_new_table_is_refused_in_words(crowd, overloaded, game):
    (ann := crowd.person("Ann")).get("/")
    overloaded()
    assert BUSY in ann.post("/", name="Ann", go=game).text
    assert not Table.objects.exists()


@pytest.mark.one_process
def test_a_table_in_play_goes_on_and_still_seats_a_friend(site, crowd, overloaded):
    ann, bob = crowd.table("Ann Bob")
    overloaded()
    crowd.person("Cy").join(ann.code)
    bob.tap("Ready")
    assert site.seated(ann.code) == ["Ann", "Bob", "Cy"]


@pytest.mark.one_process
def test_the_probe_goes_through_the_database_threads(site, monkeypatch):
    probes = []
    monkeypatch.setattr(overload.LOAD, "note", probes.append)
    site.run(overload.probe())
    assert [probe.delay > 0 for probe in probes] == [True]


def test_a_move_that_waited_too_long_is_not_blamed_on_the_database(monkeypatch):
    monkeypatch.setattr("midnight.logs.LOAD", after(seconds_of(2 * SLOW, 2 * WINDOW)))
    failure = {"msg": "A move was refused.", "levelno": 0, "exc_info": (Stalled, Stalled(), None)}
    assert Outages().filter(record := logging.makeLogRecord(failure))
    assert record.getMessage().startswith("This process is too busy")
