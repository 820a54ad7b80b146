"""Carries updates between processes over Redis, where there is one.

Nothing depends on it: a page that misses an update finds it at its next heartbeat.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from redis import Redis, RedisError

from tables.circuit_breaker import CircuitBreaker
from tables.live import subscribers
from tables.live.subscribers import SignOut
from tables.rules.values import PlayerId, Seconds, Value
from tables.storage import codec
from tables.storage.store import Update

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
    format: int
    affected: frozenset[PlayerId] | None


def _write(update: Update) -> bytes:
    state = msgspec.Raw(codec.dump(update.state))
    events = [(version, msgspec.Raw(codec.dump(event))) for version, event in update.events]
    about = update.code, update.game, update.version, update.now
    return msgspec.json.encode(_Relayed(*about, state, events, codec.FORMAT, update.affected))


def _read(message: bytes) -> Update:
    it = msgspec.json.decode(message, type=_Relayed)
    state = codec.load_state(it.game, it.state, it.format)
    events = tuple((at, codec.load_event(it.game, text, it.format)) for at, text in it.events)
    return Update(it.code, it.game, it.version, it.now, state, events, it.affected)


def _pack(news: Update | SignOut) -> dict[str, bytes]:
    if isinstance(news, SignOut):
        return {"sign_out": msgspec.json.encode(news)}
    return {"update": _write(news)}


def _unpack(message: dict[str, bytes]) -> Update | SignOut:
    if "sign_out" in message:
        return msgspec.json.decode(message["sign_out"], type=SignOut)
    return _read(message["update"])


class _Publisher:
    """As the layer's `group_send`, but all that wait share one round trip. It is made in a thread,
    so that no move waits for it, and a busy event loop is never taken for a silent Redis.
    """

    def __init__(self, layer: Any, url: str, name: str) -> None:
        self._layer, self._name, self._breaker = layer, name, CircuitBreaker(RedisError)
        self._redis = Redis.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)
        self._thread = ThreadPoolExecutor(1, "relay")
        self._waiting: deque[tuple[str, bytes]] = deque()

    def publish(self, update: Update | SignOut) -> None:
        # A private method, so requirements.txt bounds the library and a test holds it.
        group = self._layer._get_group_channel_name(update.code)
        message = self._layer.serialize({"from": self._name, **_pack(update)})
        self._waiting.append((group, message))
        if len(self._waiting) == 1:
            # After the event loop's present round, which has the rest of the same commit in it.
            asyncio.get_running_loop().call_soon(self._thread.submit, self._send_what_waits)

    def _send_what_waits(self) -> None:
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
    """A process has one channel, which is in the group of every table that it has a page at."""

    def __init__(self) -> None:
        url = settings.REDIS_URL
        self._layer: Any = get_channel_layer() if url else None
        self._name, self._breaker = secrets.token_hex(8), CircuitBreaker(RedisError)
        self._channel, self._opening = "", asyncio.Lock()
        self._following: set[str] = set()
        self._publisher = _Publisher(self._layer, url, self._name) if url else None

    async def publish(self, update: Update | SignOut) -> None:
        """It does not wait for Redis."""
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

    async def keep_up(self) -> None:
        """Follow what could not be followed before, and let go of tables with no page here."""
        for code in subscribers.TABLES.keys() - self._following:
            await self.follow(code)
        while deserted := self._following - subscribers.TABLES.keys():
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
                        telling.create_task(subscribers.tell(_unpack(message)))
                except Exception:
                    logger.exception("An update from another process could not be read.")

    async def _ask(self, request: Callable[..., Awaitable[None]], *arguments: object) -> None:
        with self._breaker:
            try:
                async with asyncio.timeout(PATIENCE):
                    await request(*arguments)
            except TimeoutError as error:
                raise RedisError("it does not answer") from error


RELAY = Relay()
