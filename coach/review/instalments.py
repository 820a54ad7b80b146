"""Spreads the judging of many hands over several requests, so that none takes long.

Judging is slow only while it meets situations that this process has not solved yet. Those stay
cached, so a request that is cut short leaves less for the next.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from coach.solver import situations
from tables.rules.values import Seconds

T = TypeVar("T")
Pace = Callable[[Iterable[Any]], Iterable[Any]]
"""Hands out the items of a long piece of work: `iter`, or an Instalment."""

MOST_SOLVING: Seconds = 0.3


class Unfinished(Exception):
    """Ask again."""


class Instalment:
    """One request's share of the work. Only solving counts, so each request gets further."""

    def __init__(self) -> None:
        self._left = MOST_SOLVING

    def __call__(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if self._left < 0:
                raise Unfinished
            began, solved = time.thread_time(), situations.solved()
            yield item
            if situations.solved() > solved:
                self._left -= time.thread_time() - began
