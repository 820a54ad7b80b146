"""A crowd of updates at once, at a real Redis."""

import asyncio
from dataclasses import replace
from unittest import mock

import msgspec
import pytest
from channels.layers import get_channel_layer
from redis import Redis
from redis.client import Pipeline

from tables.live import relay
from tables.storage.codec import FORMAT, Snapshot
from tables.storage.store import Update
from tests.support import services
from tests.support.crowd import Crowd
from tests.support.hangs import hung
from tests.support.server import Server, manage
from tests.support.services import eventually

STORED = Snapshot(FORMAT, "{}", "")
UPDATES = [Update("ABCDEF", "friends", it, 0, None, (), snapshot=STORED) for it in range(400)]


@pytest.fixture
def round_trips(redis, settings):
    settings.REDIS_URL = redis.url
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [redis.url]}}}
    with mock.patch.object(Pipeline, "execute", autospec=True, side_effect=Pipeline.execute) as spy:
        yield spy


async def publish_all():
    """Gives once the relay's thread has finished with them, which `publish` does not wait for."""
    sender = relay.Relay()
    await asyncio.gather(*map(sender.publish, UPDATES))
    await asyncio.to_thread(sender._publisher._thread.shutdown)


def test_waiting_updates_share_a_round_trip_and_reach_their_group_in_order(round_trips, redis):
    async def heard():
        layer = get_channel_layer()
        await layer.group_add("ABCDEF", channel := await layer.new_channel())
        with Redis.from_url(redis.url) as client:
            eventually(lambda: client.pubsub_channels("*ABCDEF"))
        await publish_all()
        return [await layer.receive(channel) for _ in UPDATES]

    messages = asyncio.run(asyncio.wait_for(heard(), 60))
    versions = [msgspec.json.decode(message["update"])["version"] for message in messages]
    assert versions == [update.version for update in UPDATES]
    assert round_trips.call_count == 1


def test_a_crowd_waits_once_for_a_redis_that_hangs(round_trips, redis, monkeypatch, caplog):
    monkeypatch.setattr(relay, "PATIENCE", 0.1)
    monkeypatch.setattr("tables.circuit_breaker.RESETS_AFTER", 60)
    with hung(redis.process):
        asyncio.run(asyncio.wait_for(publish_all(), 60))
    (((pipeline,), _),) = round_trips.call_args_list
    assert pipeline.connection_pool.connection_kwargs["socket_timeout"] == relay.PATIENCE
    assert f"{len(UPDATES)} updates were not relayed." in caplog.text


def test_a_copy_of_the_site_on_another_database_number_is_not_heard(
    tmp_path, variables, postgresql, redis
):
    apart = services.variables(postgresql.url, redis.url.removesuffix("0") + "1")
    with Server(tmp_path / "live", **variables) as live, Crowd(live) as crowd:
        (ann,) = crowd.table("Ann")
        assert manage(live.data, "backup", str(tmp_path / "copy"), **variables).returncode == 0
        assert manage(live.data, "restore", str(tmp_path / "copy"), **apart).returncode == 0
        with (
            Server(live.data, **apart) as copy,
            Crowd(copy) as others,
            Redis.from_url(redis.url) as client,
        ):
            others.browsers.append(twin := replace(ann.browser, url=copy.url, tabs=[]))
            twin.open(ann.code)
            eventually(lambda: len(client.pubsub_channels(f"*{ann.code}")) == 2)
            others.person("Ghost").join(ann.code)
            crowd.person("Bob").join(ann.code)
            ann.sees("Bob sits down")
    assert "Ghost" not in str(ann.messages)
