"""How long the relay waits for Redis."""

import asyncio

import pytest
from redis import RedisError

from tables.live import relay

CROWD = 15


class Layer:
    """Sends one message at a time, as channels-redis does."""

    def __init__(self, answers_after):
        self.answers_after, self.lock, self.sent = answers_after, asyncio.Lock(), 0

    async def group_send(self, group, message):
        async with self.lock:
            self.sent += 1
            await asyncio.sleep(self.answers_after)


@pytest.fixture
def crowd_pings(settings, monkeypatch):
    async def ping_at_once(layer):
        monkeypatch.setattr(relay, "get_channel_layer", lambda: layer)
        ping = relay.Relay().ping
        return await asyncio.gather(*(ping() for _ in range(CROWD)), return_exceptions=True)

    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(relay, "PATIENCE", 1)
    return lambda layer: asyncio.run(ping_at_once(layer))


def test_a_long_queue_is_not_taken_for_a_redis_that_does_not_answer(crowd_pings):
    assert crowd_pings(Layer(answers_after=0.1)) == [None] * CROWD


def test_a_queue_waits_only_once_for_a_redis_that_does_not_answer(crowd_pings):
    failures = crowd_pings(layer := Layer(answers_after=3600))
    assert [type(failure) for failure in failures] == [RedisError] * CROWD
    assert layer.sent == 1
