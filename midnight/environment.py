"""Reads and validates the environment variables. An error names the bad variable."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path
from redis.connection import parse_url

T = TypeVar("T")

LIMITS = {
    "messages_a_second": 20,
    "reactions_a_second": 5,
    "unread_kilobytes": 4096,
    "sockets_a_player": 30,
    "sockets_a_table": 200,
    "seats_a_player": 30,
    "new_tables_an_hour": 120,
    "new_players_an_hour": 300,
    "wrong_codes_an_hour": 300,
    "devices_a_player": 20,
    "wrong_device_codes_an_hour": 100,
    "all_wrong_device_codes_an_hour": 5000,
    "clubs_a_player": 30,
    "members_a_club": 200,
    "requests_a_club": 200,
    "waiting_requests": 1000,
}
PORTS = range(65536)
DEFAULT_PORT = 8000
SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


@dataclass(frozen=True)
class Environment:
    data: Path
    debug: bool
    https_host: str | None
    secret_key: str | None
    database: dict[str, Any] | None
    redis_url: str | None
    metrics_token: str | None
    limits: dict[str, int]
    url: str | None
    proxies: int | None
    port: int


def read(variables: Mapping[str, str]) -> Environment:
    """Raises ImproperlyConfigured, which never repeats a value: several hold passwords."""

    def setting(name: str, parse: Callable[[str], T], expected: str) -> T | None:
        text = variables.get(name, "").strip()
        try:
            return parse(text) if text else None
        except (ValueError, LookupError, RuntimeError):
            raise ImproperlyConfigured(f"{name} must be {expected}.") from None

    limits = f"like messages_a_second=40,seats_a_player=5, out of: {', '.join(LIMITS)}"
    url = setting("MIDNIGHT_URL", _https_origin, "like https://midnight.example.org")
    port = setting("PORT", _number(PORTS), f"a number from {PORTS[0]} to {PORTS[-1]}")
    found = Environment(
        data=setting("MIDNIGHT_DATA", _folder, "a folder") or user_data_path("midnight"),
        debug=setting("MIDNIGHT_DEBUG", lambda text: SWITCH[text.lower()], "on or off") or False,
        https_host=urlsplit(url).hostname if url else None,
        secret_key=setting("MIDNIGHT_SECRET_KEY", _secret(50), "50 or more random characters"),
        database=setting("DATABASE_URL", _database, "like postgres://user:password@host/name"),
        redis_url=setting("REDIS_URL", _redis, "like redis://host:6379/0"),
        metrics_token=setting(
            "MIDNIGHT_METRICS_TOKEN", _secret(16), "16 or more random characters"
        ),
        limits=LIMITS | (setting("MIDNIGHT_LIMITS", _limits, limits) or {}),
        url=url,
        proxies=setting("MIDNIGHT_PROXIES", _number(range(10)), "a number from 0 to 9"),
        port=DEFAULT_PORT if port is None else port,
    )
    if found.database and not found.secret_key:
        raise ImproperlyConfigured(
            "MIDNIGHT_SECRET_KEY must be set along with DATABASE_URL, so that every process has "
            "the same one. `openssl rand -hex 32` makes one."
        )
    if found.https_host and found.debug:
        raise ImproperlyConfigured("MIDNIGHT_DEBUG must be off when MIDNIGHT_URL is set.")
    if found.https_host and found.proxies == 0:
        raise ImproperlyConfigured("MIDNIGHT_PROXIES must be 1 or more when MIDNIGHT_URL is set.")
    return found


def redis_number(url: str) -> int:
    return int(parse_url(url).get("db", 0))  # type: ignore[no-untyped-call]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _url(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    _require(url.scheme in schemes and url.port != 0)
    return url


def _folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _https_origin(text: str) -> str:
    url = _url(text.lower(), "https")
    _require(url.path in ("", "/") and not (url.query or url.fragment or url.username))
    host = (url.hostname or "").encode("idna").decode()
    _require(re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", host))
    return f"https://{host}:{url.port}" if url.port else f"https://{host}"


def _number(allowed: range) -> Callable[[str], int]:
    def parse(text: str) -> int:
        _require(int(text) in allowed)
        return int(text)

    return parse


def _secret(shortest: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        _require(len(text) >= shortest and len(set(text)) >= 5)
        return text

    return parse


def _database(text: str) -> dict[str, Any]:
    _url(text, "postgres", "postgresql")
    database: dict[str, Any] = Env.db_url_config(text)
    _require(database["NAME"])
    return database


def _redis(text: str) -> str:
    _url(text, "redis", "rediss", "unix")
    _require({"host", "path"} & parse_url(text).keys())  # type: ignore[no-untyped-call]
    return text


def _limits(text: str) -> dict[str, int]:
    pairs = (pair.split("=") for pair in text.lower().split(",") if pair.strip())
    limits = {name.strip(): int(number) for name, number in pairs}
    _require(all(name in LIMITS and 0 < number <= 10**9 for name, number in limits.items()))
    return limits
