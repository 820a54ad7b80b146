"""What a benchmark says as it goes. That is on stderr, so that stdout has only the figures."""

import sys
import time

EVERY = 5


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


class Progress:
    """Says every few seconds how far a long step has come."""

    def __init__(self, what: str, total: int) -> None:
        self._what, self._total, self._done = what, total, 0
        self._began = self._said_at = time.monotonic()

    def advance(self) -> None:
        self._done += 1
        if (now := time.monotonic()) >= self._said_at + EVERY:
            self._said_at = now
            say(f"{self._what}: {self._done:,} of {self._total:,} after {now - self._began:.0f} s")
