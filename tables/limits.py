"""How much one socket, player or address may ask for. The figures are `settings.LIMITS`."""

import logging
import time
from contextvars import ContextVar
from functools import cache
from ipaddress import ip_address, ip_network

from django.conf import settings
from limits import RateLimitItemPerHour
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from tables.fuse import Fuse
from tables.metrics import LIMITS_REACHED
from tables.rules.values import Refused, Seconds

REFUSALS = {
    "messages_a_second": "That is too fast. Wait a moment.",
    "reactions_a_second": "That is a lot of reactions. Wait a moment.",
    "sockets_a_player": "You have {} tabs open at tables already. Close one.",
    "sockets_a_table": "This table has {} pages open on it already. Try again later.",
    "seats_a_player": "You have a seat at {} tables already. Leave one first.",
    "new_tables_an_hour": "You have started {} tables within the hour. Try again later.",
    "new_players_an_hour": "Too many new players have come from your network. Try again later.",
    "wrong_codes_an_hour": "Too many wrong codes have come from your network. Try again later.",
}
# A phone that loses its signal for a moment sends all that it had saved up at once.
BURST: Seconds = 3

ADDRESS: ContextVar[str] = ContextVar("address", default="")
"""Where the request or socket being served comes from."""

logger = logging.getLogger(__name__)
_redis = Fuse(RedisError)


class TooMuch(Refused):
    def __init__(self, limit: str) -> None:
        super().__init__(REFUSALS[limit].format(settings.LIMITS[limit]))
        LIMITS_REACHED.labels(limit).inc()


def require_room(limit: str, used: int) -> None:
    if used >= settings.LIMITS[limit]:
        raise TooMuch(limit)


class Pace:
    """A token bucket for one socket. Every move passes one, so it is only a little arithmetic."""

    __slots__ = ("at", "limit", "rate", "refused", "tokens")

    def __init__(self, limit: str) -> None:
        self.limit, self.rate = limit, settings.LIMITS[limit]
        self.tokens, self.at, self.refused = self.rate * BURST, time.monotonic(), 0

    def keep(self) -> None:
        now = time.monotonic()
        self.tokens = min(self.tokens + (now - self.at) * self.rate, self.rate * BURST)
        self.at = now
        if self.tokens < 1:
            self.refused += 1
            raise TooMuch(self.limit)
        self.tokens, self.refused = self.tokens - 1, 0

    @property
    def flooded(self) -> bool:
        """Whether a whole burst has been refused in a row, which no thumb can do."""
        return bool(self.refused > self.rate * BURST)


def spend(limit: str, who: str) -> None:
    """Count one more in this hour. Raises TooMuch."""
    if not _ask(limit, who, spending=True):
        raise TooMuch(limit)


def is_spent(limit: str, who: str) -> bool:
    return not _ask(limit, who, spending=False)


def network() -> str:
    """The visitor's address. One home has a whole /64 of IPv6."""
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


@cache
def counts() -> FixedWindowRateLimiter:
    """Shared by all processes where there is a Redis."""
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(storage_from_string("memory://"))
    url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    storage = storage_from_string(url, socket_timeout=0.5, socket_connect_timeout=0.5)
    return FixedWindowRateLimiter(storage)
