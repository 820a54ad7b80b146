"""Queues requests for the few threads on which Django answers them."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestAborted

from midnight.handler import Handler
from midnight.headers import Scope
from tables.live import background
from tables.players import limits
from tables.rules.values import Refused, Seconds

Channel = Callable[..., Awaitable[Any]]

# The concurrency of each queue. More would be no faster, and would take CPU time from moves.
AT_ONCE = 4
# Threads share one interpreter, so two pages at once are no faster and leave less of it for moves.
# A page therefore runs alone, unless it takes longer than this.
HEAD_START: Seconds = 0.1
# Below a proxy's usual 60 s timeout, so that the visitor sees our error page.
LONGEST_WAIT: Seconds = 45


class PageQueue:
    """An ASGI application. Raises Refused on a full queue or a long wait."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._files, self._pages = _Queue(handler, HEAD_START), _Queue(handler, HEAD_START)
        # A form spends most of its time waiting for a commit, which it can share with others.
        self._forms = _Queue(handler, head_start=0)

    async def __call__(self, scope: Scope, receive: Channel, send: Channel) -> None:
        # POSTs may be moves and open pages need static files, so neither queues behind pages.
        if scope["path"].startswith(settings.STATIC_URL):
            queue = self._files
        else:
            queue = self._forms if scope["method"] == "POST" else self._pages
        with suppress(RequestAborted), await self._handler.read_body(receive) as body:
            await self._handler.send_response(await queue.respond(scope, body, receive), send)


class _Queue:
    def __init__(self, handler: Handler, head_start: Seconds) -> None:
        self._handler, self._threads = handler, ThreadPoolExecutor(AT_ONCE, "request")
        self._places, self._waiting = asyncio.Semaphore(AT_ONCE), 0
        self._starting, self._head_start = asyncio.Lock(), head_start

    async def respond(self, scope: Scope, body: IO[bytes], receive: Channel) -> Any:
        """A request that has begun is finished even if its visitor goes, as it may be a form."""
        await (self._wait_for_a_place(receive) if self._places.locked() else self._places.acquire())
        try:
            with background.fast_thread_switching():
                async with self._starting:
                    answer = asyncio.create_task(self._handler.respond(scope, body, self._threads))
                    await asyncio.wait([answer], timeout=self._head_start)
                return await answer
        finally:
            self._places.release()

    async def _wait_for_a_place(self, receive: Channel) -> None:
        limits.require_room("waiting_requests", self._waiting)
        self._waiting += 1
        # The body has been read, so the only message left is that the visitor has gone.
        place, gone = asyncio.create_task(self._places.acquire()), asyncio.ensure_future(receive())
        try:
            done, _ = await asyncio.wait(
                [place, gone], timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            self._waiting -= 1
            gone.cancel()
            has_place = not place.cancel()
        if not has_place:
            raise RequestAborted if done else Refused(limits.REFUSALS["waiting_requests"])
