"""Carries updates between processes over Redis, where there is one.

Nothing depends on it: a page that misses an update finds it at its next heartbeat.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from redis import Redis, RedisError

from tables.fuse import Fuse
from tables.live import audience, snapshots
from tables.live.batcher import Batcher
from tables.live.store import Update
from tables.rules.values import Seconds, Value

PATIENCE: Seconds = 2

logger = logging.getLogger(__name__)


class _Relayed(Value, frozen=True):
    """An Update, before its game has said how to read the rest."""

    code: str
    game: str
    version: int
    now: Seconds
    state: msgspec.Raw
    events: list[tuple[int, msgspec.Raw]]


def _read(message: bytes) -> Update:
    it = msgspec.json.decode(message, type=_Relayed)
    state = snapshots.load_state(it.game, it.state)
    events = tuple((version, snapshots.load_event(it.game, text)) for version, text in it.events)
    return Update(it.code, it.game, it.version, it.now, state, events)


class _Publisher:
    """As the layer's `group_send`, but all that wait share one round trip. It is made in a thread,
    so that a busy event loop is never taken for a silent Redis.
    """

    def __init__(self, layer: Any, url: str, name: str) -> None:
        self._layer, self._name, self._fuse = layer, name, Fuse(RedisError)
        self._redis = Redis.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)
        self._thread = ThreadPoolExecutor(1, "relay")
        self.publish = Batcher(self._together).add

    async def _together(self, updates: list[Update]) -> list[None]:
        try:
            with self._fuse:
                pipeline = self._redis.pipeline(transaction=False)
                for update in updates:
                    message = {"from": self._name, "update": msgspec.json.encode(update)}
                    group = self._layer._get_group_channel_name(update.code)
                    pipeline.publish(group, self._layer.serialize(message))
                await asyncio.get_running_loop().run_in_executor(self._thread, pipeline.execute)
        except Exception:
            logger.exception("%d updates were not relayed.", len(updates))
        return [None] * len(updates)


class Relay:
    """A process has one channel, which is in the group of every table that it has a page at."""

    def __init__(self) -> None:
        url = settings.REDIS_URL
        self._layer: Any = get_channel_layer() if url else None
        self._name, self._fuse = secrets.token_hex(8), Fuse(RedisError)
        self._channel, self._opening = "", asyncio.Lock()
        self._following: set[str] = set()
        self._publisher = _Publisher(self._layer, url, self._name) if url else None

    async def publish(self, update: Update) -> None:
        if self._publisher:
            await self._publisher.publish(update)

    async def follow(self, code: str) -> None:
        if self._layer is None or code in self._following:
            return
        try:
            await self._ask(self._follow, code)
        except RedisError:
            logger.exception("Table %s cannot be followed yet.", code)

    async def keep_up(self) -> None:
        """Follow what could not be followed before, and let go of tables with no page here."""
        for code in audience.TABLES.keys() - self._following:
            await self.follow(code)
        while deserted := self._following - audience.TABLES.keys():
            self._following.discard(code := deserted.pop())
            await self._ask(self._layer.group_discard, code, self._channel)

    async def ping(self) -> None:
        """Raises RedisError."""
        await self._ask(self._layer.group_send, "ping", {})

    async def _follow(self, code: str) -> None:
        async with self._opening:
            if not self._channel:
                # The layer never frees a channel that it failed to open.
                await self.ping()
                self._channel = await self._layer.new_channel()
                self._listening = asyncio.create_task(self._listen())
        await self._layer.group_add(code, self._channel)
        self._following.add(code)

    async def _listen(self) -> None:
        # A task for each, since a page that is behind reads the database before it is done.
        async with asyncio.TaskGroup() as telling:
            while True:
                try:
                    message = await self._layer.receive(self._channel)
                    if message["from"] != self._name:
                        telling.create_task(audience.tell(_read(message["update"])))
                except Exception:
                    logger.exception("An update from another process could not be read.")

    async def _ask(self, request: Callable[..., Awaitable[None]], *arguments: object) -> None:
        with self._fuse:
            try:
                async with asyncio.timeout(PATIENCE):
                    await request(*arguments)
            except TimeoutError as error:
                raise RedisError("it does not answer") from error


RELAY = Relay()
