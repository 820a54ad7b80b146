"""Keeps the log readable while the database or Redis is down."""

import logging
import time

from django.db import InterfaceError, OperationalError
from redis import RedisError

from tables import metrics

SERVICES = {"The database": (OperationalError, InterfaceError), "Redis": (RedisError,)}
REPEAT_AFTER = 10


class Outages(logging.Filter):
    """Everything fails in an outage, many times a second. One line now and then says as much."""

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
