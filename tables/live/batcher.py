"""Groups work into batches. A batch starts at once, and later items wait for the next one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextvars import Context
from typing import Generic, TypeVar

MOST = 200

Item = TypeVar("Item")
Result = TypeVar("Result")
Waiting = list[tuple[Item, asyncio.Future[Result]]]


class Batcher(Generic[Item, Result]):
    """`work` must return one result for each item, and must not raise."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[Sequence[Result]]]) -> None:
        self._work = work
        # One queue per event loop, because a management command runs its own loop.
        self._queues: dict[
            asyncio.AbstractEventLoop, tuple[Waiting[Item, Result], asyncio.Task[None]]
        ] = {}

    async def add(self, item: Item) -> Result:
        loop = asyncio.get_running_loop()
        if loop not in self._queues:
            waiting: Waiting[Item, Result] = []
            task = loop.create_task(self._drain(waiting), context=Context())
            self._queues[loop] = waiting, task
        done: asyncio.Future[Result] = loop.create_future()
        self._queues[loop][0].append((item, done))
        return await done

    async def _drain(self, waiting: Waiting[Item, Result]) -> None:
        try:
            while batch := waiting[:MOST]:
                del waiting[:MOST]
                results = await self._work([item for item, _ in batch])
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        finally:
            del self._queues[asyncio.get_running_loop()]
