"""The threads on which the event loop uses the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

from tables.fuse import Fuse

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

OUTAGE = (OperationalError, InterfaceError)
"""The database's fault, and no table's."""

# Unlike Channels' own thread, these keep their connections open.
_THREADS = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")
_connecting = Fuse(OperationalError)


async def in_database(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    def run() -> T:
        if connection.connection is None:
            with _connecting:
                connection.ensure_connection()
        try:
            return work(*arguments)
        except StopIteration as error:
            # A future cannot carry this one, and whoever awaited it would wait for ever.
            raise RuntimeError("an iterator ran out") from error
        except Error:
            connection.close()
            # A database that has restarted has left every idle connection dead too.
            if pool := getattr(connection, "pool", None):
                pool.check()
            raise

    return await asyncio.get_running_loop().run_in_executor(_THREADS, run)
