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

MOST_CPU: Seconds = 0.4


class Unfinished(Exception):
    """Ask again."""


class Instalment:
    """One request's share of the work. It never stops one that has solved nothing."""

    def __init__(self) -> None:
        self._until, self._solved = time.thread_time() + MOST_CPU, situations.solved()

    def __call__(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if time.thread_time() > self._until and situations.solved() > self._solved:
                raise Unfinished
            yield item
