"""`/health` and `/metrics`. They bypass Django, since monitors use plain HTTP and any host name."""

import asyncio
import json
import logging
from collections.abc import Awaitable
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from midnight import assets, sqlite_guard
from midnight.headers import Scope
from tables.live.database import in_database
from tables.live.relay import RELAY
from tables.models import Uptime
from tables.rules.values import Seconds

PATIENCE: Seconds = 3
_INTEGRITY_CHECK_WAIT: Seconds = 0.5

logger = logging.getLogger(__name__)


class Answer(NamedTuple):
    status: int
    content_type: str
    body: bytes


async def answer(scope: Scope) -> Answer | None:
    """Returns None to pass the request to Django, so `/metrics` is a 404 without the token."""
    if scope["path"] in ("/health", "/health/"):
        return await _health()
    if scope["path"] == "/metrics" and _has_the_token(scope):
        return Answer(200, CONTENT_TYPE_LATEST, generate_latest())
    return None


async def _health() -> Answer:
    try:
        sqlite_guard.require_in_place()
        # Checking a large database outlasts a monitor's timeout, so a later probe gets the result.
        await _state(asyncio.to_thread(sqlite_guard.look_for_damage), _INTEGRITY_CHECK_WAIT)
        sqlite_guard.require_in_place()
    except sqlite_guard.DatabaseGone as error:
        logger.exception("No move can be saved.")
        down = {"database": "down", "cause": error.cause}
        return Answer(503, "application/json", json.dumps(down).encode())
    checks: dict[str, Awaitable[object]] = {"database": in_database(Uptime.objects.exists)}
    if settings.REDIS_URL:
        checks["redis"] = RELAY.ping()
    states = dict(zip(checks, await asyncio.gather(*map(_state, checks.values())), strict=True))
    if assets.report_if_gone():
        states["static files"] = "down"
    status = 503 if "down" in states.values() else 200
    return Answer(status, "application/json", json.dumps(states).encode())


async def _state(check: Awaitable[object], limit: Seconds = PATIENCE) -> str:
    try:
        await asyncio.wait_for(check, limit)
    except Exception:
        return "down"
    return "ok"


def _has_the_token(scope: Scope) -> bool:
    given = scope["head"].headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(given, f"Bearer {token}")
