"""Sockets that arrive in a crowd wait their turn."""

import asyncio
import json

import pytest
from websockets import ConnectionClosed

from tables.live import connect_queue, consumer
from tests.support.client import PATIENCE

pytestmark = pytest.mark.one_process


@pytest.fixture
def ann(crowd):
    return crowd.table("Ann")[0]


@pytest.fixture
def places(ann, monkeypatch):
    """None is free."""
    monkeypatch.setattr(connect_queue, "_places", asyncio.Semaphore(0))
    monkeypatch.setattr(connect_queue, "REASSURE_EVERY", 0.01)
    return connect_queue._places


def test_a_waiting_socket_is_reassured_and_then_let_in(site, ann, places, monkeypatch):
    monkeypatch.setattr(connect_queue, "REASSURANCES", 10_000)
    with ann.browser.socket(f"/t/{ann.code}/socket", site.url) as socket:
        heard = (json.loads(text)["type"] for text in iter(lambda: socket.recv(PATIENCE), None))
        assert [next(heard), next(heard)] == ["Queued", "Queued"]
        ann.tap("SetPrivate", private=True)
        site.daphne.loop.call_soon_threadsafe(places.release)
        assert next(kind for kind in heard if kind != "Queued") == "Changed"
    assert not places.locked()


def test_a_socket_that_waits_too_long_is_told_to_knock_again(site, ann, places):
    with ann.browser.socket(f"/t/{ann.code}/socket", site.url) as socket:
        for _ in range(connect_queue.REASSURANCES):
            assert json.loads(socket.recv(PATIENCE)) == {"type": "Queued"}
        with pytest.raises(ConnectionClosed):
            socket.recv(PATIENCE)
        assert socket.close_code == consumer.TOO_MUCH
    assert places.locked()
