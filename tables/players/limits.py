"""How much one socket, player or address may ask for. The figures are `settings.LIMITS`."""

import logging
import threading
import time
from contextvars import ContextVar
from functools import cache
from ipaddress import ip_address, ip_network

from django.conf import settings
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from tables.circuit_breaker import CircuitBreaker
from tables.metrics import LIMITS_REACHED
from tables.rules.values import Refused, Seconds, Translatable

REFUSALS = {
    "messages_a_second": Translatable("That is too fast. Wait a moment."),
    "reactions_a_second": Translatable("That is a lot of reactions. Wait a moment."),
    "sockets_a_player": Translatable("You have {count} tabs open at tables already. Close one."),
    "sockets_a_table": Translatable(
        "This table has {count} pages open on it already. Try again later."
    ),
    "seats_a_player": Translatable("You have a seat at {count} tables already. Leave one first."),
    "new_tables_an_hour": Translatable(
        "You have started {count} tables within the hour. Try again later."
    ),
    "new_players_an_hour": Translatable(
        "Too many new players have come from your network. Try again later."
    ),
    "wrong_codes_an_hour": Translatable(
        "Too many wrong codes have come from your network. Try again later."
    ),
    "devices_a_player": Translatable("A player can have {count} devices. Sign one out first."),
    "wrong_device_codes_an_hour": Translatable(
        "Too many wrong codes have come from your network. Use the link."
    ),
    "all_wrong_device_codes_an_hour": Translatable(
        "Codes cannot be checked just now. Use the link."
    ),
    "clubs_a_player": Translatable("You are in {count} clubs already. Leave one first."),
    "members_a_club": Translatable("This club is full: it has {count} members."),
    "requests_a_club": Translatable(
        "{count} people are asking to join this club already. Try again later."
    ),
    "waiting_requests": Translatable("Midnight is very busy. Try again in a moment."),
}
# Bursts are allowed, since a phone that regains its signal sends its queued messages at once.
BURST: Seconds = 3

ADDRESS: ContextVar[str] = ContextVar("address", default="")
"""The client IP address of the request or socket being served."""

logger = logging.getLogger(__name__)
_redis = CircuitBreaker(RedisError)


class LimitExceeded(Refused):
    def __init__(self, limit: str) -> None:
        super().__init__(REFUSALS[limit], count=settings.LIMITS[limit])
        LIMITS_REACHED.labels(limit).inc()


def require_room(limit: str, used: int) -> None:
    if used >= settings.LIMITS[limit]:
        raise LimitExceeded(limit)


class TokenBucket:
    """One socket's rate limit. It is kept in memory, because every move is checked against it."""

    __slots__ = ("at", "limit", "rate", "refused", "tokens")

    def __init__(self, limit: str) -> None:
        self.limit, self.rate = limit, settings.LIMITS[limit]
        self.tokens, self.at, self.refused = self.rate * BURST, time.monotonic(), 0

    def take(self) -> None:
        now = time.monotonic()
        self.tokens = min(self.tokens + (now - self.at) * self.rate, self.rate * BURST)
        self.at = now
        if self.tokens < 1:
            self.refused += 1
            raise LimitExceeded(self.limit)
        self.tokens, self.refused = self.tokens - 1, 0

    @property
    def flooded(self) -> bool:
        """Whether a whole burst has been refused in a row, which no person tapping could cause."""
        return bool(self.refused > self.rate * BURST)


def spend(limit: str, who: str) -> None:
    """Counts one use against an hourly limit. Raises LimitExceeded."""
    if not _ask(limit, who, spending=True):
        raise LimitExceeded(limit)


def is_spent(limit: str, who: str) -> bool:
    return not _ask(limit, who, spending=False)


def require_unspent(limit: str, who: str) -> None:
    """Checks a limit on guessing secrets. It fails closed while Redis is down. Raises Refused."""
    try:
        with _redis:
            has_room = counts().test(RateLimitItemPerHour(settings.LIMITS[limit]), limit, who)
    except RedisError:
        logger.exception("No device code is taken while Redis is down.")
        raise Refused(REFUSALS["all_wrong_device_codes_an_hour"]) from None
    if not has_room:
        raise LimitExceeded(limit)


def network() -> str:
    """The visitor's IP address, or its /64 for IPv6, since one home has a whole /64."""
    try:
        address = ip_address(ADDRESS.get())
    except ValueError:
        return ADDRESS.get()
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))


def _ask(limit: str, who: str, *, spending: bool) -> bool:
    ask = counts().hit if spending else counts().test
    try:
        with _redis:
            return not who or ask(RateLimitItemPerHour(settings.LIMITS[limit]), limit, who)
    except RedisError:
        logger.exception("Nothing is limited by the hour while Redis is down.")
        return True


class _LockedMemoryStorage(MemoryStorage):
    """In limits 5.8, two threads that count at once can both start one timer, and one fails."""

    _lock = threading.Lock()

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        with self._lock:
            return super().incr(key, expiry, amount)


@cache
def counts() -> FixedWindowRateLimiter:
    """The hourly rate limiter. With Redis, all processes share its counts."""
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(_LockedMemoryStorage())
    url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    storage = storage_from_string(url, socket_timeout=0.5, socket_connect_timeout=0.5)
    return FixedWindowRateLimiter(storage)
