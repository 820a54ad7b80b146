"""The thread on which the event loop uses the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# One thread, because SQLite has one writer. Unlike Channels' own, it keeps its connection open.
_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


async def in_database(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    def run() -> T:
        try:
            return work(*arguments)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_THREAD, run)
