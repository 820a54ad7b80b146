"""Keeps the log readable while something fails many times a second."""

import logging
import time

from django.db import InterfaceError, OperationalError
from redis import RedisError

from midnight.sqlite_guard import DatabaseGone
from tables import metrics

SERVICES = {
    "The database": (OperationalError, InterfaceError, DatabaseGone),
    "Redis": (RedisError,),
}
REPEAT_AFTER = 10
WARN_AGAIN_AFTER = 60

logger = logging.getLogger("midnight")
_warned_at: dict[str, float] = {}


def warn_rate_limited(warning: str) -> None:
    """Logs a warning at most once a minute. The text must be constant, with no visitor input."""
    now = time.monotonic()
    if warning not in _warned_at or now - _warned_at[warning] >= WARN_AGAIN_AFTER:
        _warned_at[warning] = now
        logger.warning(warning)


class Outages(logging.Filter):
    """Reduces a database or Redis outage's tracebacks to one line every REPEAT_AFTER seconds."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until = dict.fromkeys(SERVICES, 0.0)

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            metrics.ERRORS.inc()
        error = record.exc_info[1] if record.exc_info else None
        service = next((name for name, kinds in SERVICES.items() if isinstance(error, kinds)), None)
        if service is None:
            return True
        if time.monotonic() < self._quiet_until[service]:
            return False
        self._quiet_until[service] = time.monotonic() + REPEAT_AFTER
        reason = str(error).partition("\n")[0]
        record.msg, record.args = f"{service} failed ({reason}). {record.getMessage()}", None
        record.exc_info = record.exc_text = None
        return True
