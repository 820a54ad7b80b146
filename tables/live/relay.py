"""Carries updates between processes over Redis, where there is one.

Nothing depends on it: a page that misses an update finds it at its next heartbeat.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from redis import Redis, RedisError

from tables.circuit_breaker import CircuitBreaker
from tables.live import subscribers
from tables.live.database import in_database
from tables.live.subscribers import SignOut
from tables.rules.values import PlayerId, Seconds, Value
from tables.storage import codec
from tables.storage.codec import Snapshot
from tables.storage.store import Update

PATIENCE: Seconds = 2
_UNREADABLE = "An update from another process could not be read."

logger = logging.getLogger(__name__)


class _Relayed(Value, frozen=True):
    """An Update whose state and events are still JSON, since their types depend on the game."""

    code: str
    game: str
    version: int
    now: Seconds
    snapshot: Snapshot
    events: list[tuple[int, msgspec.Raw]]
    affected: frozenset[PlayerId] | None

    def decoded(self) -> Update:
        state = codec.load_snapshot(self.code, self.game, self.snapshot)
        events = tuple(
            (version, codec.load_event(self.game, text, self.snapshot.format))
            for version, text in self.events
        )
        return Update(self.code, self.game, self.version, self.now, state, events, self.affected)


def _pack(news: Update | SignOut) -> dict[str, bytes]:
    if isinstance(news, SignOut):
        return {"sign_out": msgspec.json.encode(news)}
    events = [(version, msgspec.Raw(codec.dump(event))) for version, event in news.events]
    header = news.code, news.game, news.version, news.now, cast(Snapshot, news.snapshot)
    return {"update": msgspec.json.encode(_Relayed(*header, events, news.affected))}


async def _pass_on(message: dict[str, bytes]) -> None:
    try:
        await subscribers.tell(await _unpack(message))
    except codec.RosterGone:
        pass  # A later update has replaced it, and is on its way.
    except Exception:
        logger.exception(_UNREADABLE)


async def _unpack(message: dict[str, bytes]) -> Update | SignOut:
    if "sign_out" in message:
        return msgspec.json.decode(message["sign_out"], type=SignOut)
    relayed = msgspec.json.decode(message["update"], type=_Relayed)
    if codec.needs_database(relayed.code, relayed.game, relayed.snapshot):
        return await in_database(relayed.decoded)
    return relayed.decoded()


class _Publisher:
    """Like the layer's `group_send`, but queued messages share one round trip. It sends from a
    thread, so that no move waits for it and a busy event loop cannot cause a Redis timeout.
    """

    def __init__(self, layer: Any, url: str, name: str) -> None:
        self._layer, self._name, self._breaker = layer, name, CircuitBreaker(RedisError)
        self._redis = Redis.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)
        self._thread = ThreadPoolExecutor(1, "relay")
        self._waiting: deque[tuple[str, bytes]] = deque()

    def publish(self, update: Update | SignOut) -> None:
        # This method is private, so requirements.txt bounds its library and a test covers it.
        group = self._layer._get_group_channel_name(update.code)
        message = self._layer.serialize({"from": self._name, **_pack(update)})
        self._waiting.append((group, message))
        if len(self._waiting) == 1:
            # Flush on the loop's next iteration, once the rest of this commit is queued too.
            asyncio.get_running_loop().call_soon(self._thread.submit, self._flush)

    def _flush(self) -> None:
        while count := len(self._waiting):
            pipeline = self._redis.pipeline(transaction=False)
            for _ in range(count):
                pipeline.publish(*self._waiting.popleft())
            try:
                with self._breaker:
                    pipeline.execute()
            except Exception:
                logger.exception("%d updates were not relayed.", count)


class Relay:
    """Each process has one channel, which joins the group of every table that it serves."""

    def __init__(self) -> None:
        url = settings.REDIS_URL
        self._layer: Any = get_channel_layer() if url else None
        self._name, self._breaker = secrets.token_hex(8), CircuitBreaker(RedisError)
        self._channel, self._channel_lock = "", asyncio.Lock()
        self._following: set[str] = set()
        self._publisher = _Publisher(self._layer, url, self._name) if url else None

    async def publish(self, update: Update | SignOut) -> None:
        """Queues the update and returns without waiting for Redis."""
        if self._publisher:
            self._publisher.publish(update)

    def follows(self, code: str) -> bool:
        return self._layer is None or code in self._following

    async def follow(self, code: str) -> None:
        if self.follows(code):
            return
        try:
            await self._ask(self._follow, code)
        except RedisError:
            logger.exception("Table %s cannot be followed yet.", code)

    async def sync_subscriptions(self) -> None:
        """Retries failed subscriptions, and unsubscribes from tables with no page open here."""
        for code in subscribers.TABLES.keys() - self._following:
            await self.follow(code)
        while unused := self._following - subscribers.TABLES.keys():
            self._following.discard(code := unused.pop())
            await self._ask(self._layer.group_discard, code, self._channel)

    async def ping(self) -> None:
        """Raises RedisError."""
        await self._ask(self._layer.group_send, "ping", {})

    async def _follow(self, code: str) -> None:
        async with self._channel_lock:
            if not self._channel:
                # The layer never frees a channel that it failed to open.
                await self.ping()
                self._channel = await self._layer.new_channel()
                self._listening = asyncio.create_task(self._listen())
        await self._layer.group_add(code, self._channel)
        self._following.add(code)

    async def _listen(self) -> None:
        # One task per message, since a page that is behind has to wait for a database read.
        async with asyncio.TaskGroup() as tasks:
            while True:
                try:
                    message = await self._layer.receive(self._channel)
                    if message["from"] != self._name:
                        tasks.create_task(_pass_on(message))
                except Exception:
                    logger.exception(_UNREADABLE)

    async def _ask(self, request: Callable[..., Awaitable[None]], *arguments: object) -> None:
        with self._breaker:
            try:
                async with asyncio.timeout(PATIENCE):
                    await request(*arguments)
            except TimeoutError as error:
                raise RedisError("it does not answer") from error


RELAY = Relay()
