"""A client-side timeout for a hung PostgreSQL, which no server setting can provide."""

import time
from collections.abc import Generator
from typing import Any, TypeVar

import psycopg
from django.conf import settings

from tables.storage import attempts

T = TypeVar("T")
Steps = Generator[Any, Any, T]


class ImpatientConnection(psycopg.Connection[Any]):
    """Times out only within an Attempt, so a migration or an audit may take as long as it needs."""

    def wait(self, gen: Steps[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._timed(gen) if attempts.CURRENT.get() else gen, *args, **kwargs)

    def _timed(self, steps: Steps[T]) -> Steps[T]:
        """Psycopg resumes this ten times a second, even when its socket has nothing."""
        ready, due = None, time.monotonic() + settings.DATABASE_TIMEOUT
        try:
            while True:
                ready = yield steps.send(ready)
                if not ready and time.monotonic() > due:
                    self.pgconn.finish()
                    raise psycopg.OperationalError("it does not answer")
        except StopIteration as done:
            result: T = done.value
            return result
