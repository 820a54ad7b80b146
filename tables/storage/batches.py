"""Long writes, made as short transactions with room for moves between them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

SIZE = 200
# How many times longer than a write the pause after it is.
_PAUSE = 2


@contextmanager
def then_pausing() -> Iterator[None]:
    """Sleeps after the block. SQLite has no queue for its lock, so moves need a gap to get it."""
    began = time.monotonic()
    yield
    time.sleep(_PAUSE * (time.monotonic() - began))


def write_in_batches(rows: QuerySet[Any], write: Callable[[QuerySet[Any]], object]) -> None:
    """Calls `write` on batches until `rows` is empty, so `write` must remove each from `rows`."""
    while ids := list(rows.values_list("pk", flat=True)[:SIZE]):
        with then_pausing():
            write(rows.model._default_manager.filter(pk__in=ids))


def delete(rows: QuerySet[Any]) -> None:
    write_in_batches(rows, QuerySet.delete)
