"""While the database does not answer, pages are told the truth about their moves."""

import json
import threading
from contextlib import contextmanager
from unittest import mock

import pytest
from django.db import OperationalError, connection, connections, transaction
from django.test import override_settings

from tables import profile
from tables.live import dispatch, sweep
from tables.live.database import in_database
from tables.storage import store
from tables.storage.attempts import MAYBE_SAVED, NOT_SAVED
from tests.support.client import PATIENCE
from tests.support.crowd import at_once
from tests.support.hangs import locked

pytestmark = [pytest.mark.one_process, pytest.mark.slow]


@pytest.fixture
def stalled(site, settings, monkeypatch):
    """Within it the server is soon out of patience. After it, what was stuck has had its turn."""
    threads = threading.Barrier(settings.DATABASE_THREADS, timeout=PATIENCE)

    @contextmanager
    def stalled(cause):
        with cause, override_settings(DATABASE_TIMEOUT=1), monkeypatch.context() as patch:
            patch.setattr(sweep, "HEARTBEAT_PATIENCE", 0.1)
            patch.setattr("tables.circuit_breaker.RESETS_AFTER", 0)
            yield
        at_once(*[lambda: site.run(in_database(threads.wait))] * threads.parties)
        assert "it does not answer" in site.complaints()

    return stalled


@contextmanager
def held(code):
    """On SQLite this is the lock on the whole database."""
    with transaction.atomic():
        store.lock(code)
        yield


@contextmanager
def commits_that_hang(monkeypatch):
    wrapper, over = type(connections["default"]), threading.Event()
    commit = wrapper._commit
    monkeypatch.setattr(wrapper, "_commit", lambda self: over.wait(PATIENCE) and commit(self))
    try:
        yield
    finally:
        over.set()


@pytest.mark.parametrize("game", ["friends", "dealer"])
def test_a_move_that_was_refused_is_not_made_when_the_lock_comes_free(site, crowd, stalled, game):
    ann, *_ = crowd.game("Ann Bob") if game == "friends" else crowd.table("Ann", game)
    roll, before = ann.command("Roll"), site.stored()
    with stalled(held(ann.code)):
        assert [ann.send(roll), ann.send(roll)] == [NOT_SAVED] * 2
    assert site.stored() == before
    assert ann.send(roll) is None


@pytest.mark.skipif(connection.vendor != "sqlite", reason="test_outages.py hangs PostgreSQL.")
def test_heartbeats_go_on_and_a_waking_page_is_answered(site, crowd, stalled):
    ann, bob = crowd.game("Ann Bob")
    roll, heard = ann.command("Roll"), len(bob.catch_up().messages)
    with stalled(locked(connection.settings_dict["NAME"])):
        assert ann.send(roll) == NOT_SAVED
        for consumer in sweep.OPEN.values():
            consumer.news_at -= 60
        site.heartbeat()
        bob.catch_up()
    kinds = [message["type"] for message in bob.messages[heard:]]
    assert kinds == ["Heartbeat", "Heartbeat", "Reply"]


def test_taps_that_queued_behind_a_stalled_one_do_not_each_wait(site, crowd, stalled, monkeypatch):
    ann, _ = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    with stalled(held(ann.code)), monkeypatch.context() as patch:
        patch.setattr("tables.circuit_breaker.RESETS_AFTER", 60)
        patch.setattr(dispatch, "play", play := mock.AsyncMock(side_effect=dispatch.play))
        for _ in range(4):
            ann.socket.send(json.dumps(roll))
        ann.until(lambda: ann.messages[-4:] == [{"type": "Reply", "refused": NOT_SAVED}] * 4)
    assert play.call_count == 1


def test_a_move_whose_commit_hangs_is_said_to_be_in_doubt(site, crowd, stalled, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    with stalled(commits_that_hang(monkeypatch)):
        assert ann.send(roll) == MAYBE_SAVED
    site.heartbeat(ann, bob)
    bob.sees("Ann rolls")


def test_a_form_that_was_refused_is_not_obeyed_later(site, crowd, stalled):
    ann, bob = crowd.game("Ann Bob")
    with stalled(held(ann.code)):
        answer = bob.browser.post(f"/t/{bob.code}/leave")
    assert (answer.status, "Nothing can be saved" in answer.text) == (503, True)
    assert site.seated(ann.code) == ["Ann", "Bob"]


def test_a_form_that_was_cut_short_does_not_say_that_nothing_was_saved(site, crowd, monkeypatch):
    (ann,) = crowd.table("Ann")

    def outage(*arguments):
        raise OperationalError("the connection was lost")

    # With a seat elsewhere, his name has to be changed there once he has sat down here.
    (bob,) = crowd.table("Bob")
    monkeypatch.setattr(profile, "update_seats", outage)
    answer = bob.browser.post(f"/t/{ann.code}/join", name="Bob")
    assert (answer.status, MAYBE_SAVED in answer.text) == (503, True)
    assert site.seated(ann.code) == ["Ann", "Bob"]
    assert "the connection was lost" in site.complaints()
