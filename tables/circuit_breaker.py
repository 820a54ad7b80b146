"""After a service fails, calls fail at once for a moment, instead of each waiting for it."""

import time

from tables.rules.values import Seconds

RESETS_AFTER: Seconds = 0.5


class CircuitBreaker:
    def __init__(self, failure: type[Exception]) -> None:
        self._failure, self._open_until = failure, 0.0

    def __enter__(self) -> None:
        if time.monotonic() < self._open_until:
            raise self._failure("it failed a moment ago")

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, self._failure):
            self._open_until = time.monotonic() + RESETS_AFTER
