"""Keeps the log readable while something fails many times a second."""

import logging
import time

from django.db import InterfaceError, OperationalError
from redis import RedisError

from midnight.sqlite_guard import DatabaseGone
from tables import metrics
from tables.live.overload import LOAD
from tables.storage.attempts import Stalled

REPEAT_AFTER = 10


class Outages(logging.Filter):
    """Reduces the tracebacks of an outage or an overload to one line every REPEAT_AFTER seconds."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            metrics.ERRORS.inc()
        if (trouble := _trouble(record.exc_info[1] if record.exc_info else None)) is None:
            return True
        what, reason = trouble
        if time.monotonic() < self._quiet_until.get(what, 0):
            return False
        self._quiet_until[what] = time.monotonic() + REPEAT_AFTER
        record.msg, record.args = f"{what} ({reason}). {record.getMessage()}", None
        record.exc_info = record.exc_text = None
        return True


def _trouble(error: BaseException | None) -> tuple[str, str] | None:
    reason = str(error).partition("\n")[0]
    if isinstance(error, Stalled) and LOAD.is_busy:
        return "This process is too busy", "its queue for the database is too long"
    if isinstance(error, OperationalError | InterfaceError | DatabaseGone):
        return "The database failed", reason
    return ("Redis failed", reason) if isinstance(error, RedisError) else None
