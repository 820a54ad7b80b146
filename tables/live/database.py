"""The threads on which the event loop uses the database, and how long it waits for them."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

from tables.circuit_breaker import CircuitBreaker
from tables.rules.values import Seconds
from tables.storage import attempts
from tables.storage.attempts import Attempt, OutcomeUnknown

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

OUTAGE = (OperationalError, InterfaceError)
"""Errors which mean that the database is unavailable, not that a table is broken."""

# Unlike Channels' own thread, these keep their connections open.
_THREADS = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")
_connect_breaker = CircuitBreaker(OperationalError)
_deadline: ContextVar[Seconds | None] = ContextVar("deadline", default=None)


def deadline() -> Seconds:
    """The monotonic time at which database work that starts now will time out."""
    patience: Seconds = settings.DATABASE_TIMEOUT
    return _deadline.get() or time.monotonic() + patience


@contextmanager
def until(due: Seconds) -> Iterator[None]:
    """All database calls inside this block share one deadline."""
    token = _deadline.set(due)
    try:
        yield
    finally:
        _deadline.reset(token)


async def in_database(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Raises Stalled at the deadline. No table has changed, unless it is an OutcomeUnknown."""
    attempt = Attempt()
    running = _THREADS.submit(lambda: _run(attempt, work, *arguments))
    try:
        async with asyncio.timeout(deadline() - time.monotonic()):
            return await asyncio.wrap_future(running)
    except TimeoutError:
        # A busy event loop can reach the deadline before it notices that the work is done.
        if running.done() and not running.cancelled():
            return running.result()
        raise attempt.give_up() from None


def _run(attempt: Attempt, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    with attempts.making(attempt):
        if connection.connection is None:
            with _connect_breaker:
                connection.ensure_connection()
        try:
            return work(*arguments)
        except StopIteration as error:
            # A future cannot carry StopIteration, so the caller would wait for ever.
            raise RuntimeError("an iterator ran out") from error
        except Error as error:
            connection.close()
            # If the database restarted, the pool's idle connections are dead too.
            if pool := getattr(connection, "pool", None):
                pool.check()
            # A PostgreSQL connection can drop after its commit succeeded. SQLite's cannot.
            if isinstance(error, OUTAGE) and attempt.may_be_saved and connection.vendor != "sqlite":
                raise OutcomeUnknown(*error.args) from error
            raise
