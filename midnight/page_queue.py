"""Bounds the requests that Django works on at once, since it gives each a thread of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from midnight.headers import Scope
from tables.live import background
from tables.players import limits
from tables.rules.values import Refused, Seconds

Channel = Callable[..., Awaitable[Any]]

# The concurrency of each queue. More would be no faster, and would take CPU time from moves.
AT_ONCE = 4
# Below a proxy's usual 60 s timeout, so that the visitor sees our error page.
LONGEST_WAIT: Seconds = 45


class PageQueue:
    """ASGI middleware that queues requests. Raises Refused on a full queue or a long wait."""

    def __init__(self, application: Channel) -> None:
        self._application = application
        self._files, self._forms, self._pages = _Queue(), _Queue(), _Queue()

    async def __call__(self, scope: Scope, receive: Channel, send: Channel) -> None:
        # POSTs may be moves and open pages need static files, so neither queues behind pages.
        if scope["path"].startswith(settings.STATIC_URL):
            queue = self._files
        else:
            queue = self._forms if scope["method"] == "POST" else self._pages
        await queue.serve(self._application, scope, receive, send)


class _Queue:
    def __init__(self) -> None:
        self._places, self._length = asyncio.Semaphore(AT_ONCE), 0

    async def serve(
        self, application: Channel, scope: Scope, receive: Channel, send: Channel
    ) -> None:
        limits.require_room("waiting_requests", self._length - AT_ONCE)
        self._length += 1
        inbox: asyncio.Queue[Any] = asyncio.Queue()
        slot = asyncio.create_task(self._places.acquire())
        disconnected = asyncio.create_task(_read_until_disconnect(receive, inbox))
        try:
            await asyncio.wait(
                [slot, disconnected], timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED
            )
            if disconnected.done():
                return
            if not slot.done():
                raise Refused(limits.REFUSALS["waiting_requests"])
            with background.fast_thread_switching():
                await application(scope, inbox.get, send)
        finally:
            self._length -= 1
            disconnected.cancel()
            if not slot.cancel():
                self._places.release()


async def _read_until_disconnect(receive: Channel, inbox: asyncio.Queue[Any]) -> None:
    """Forwards the request's body to `inbox`, and returns when the client disconnects.

    A disconnect after the whole body is not forwarded, because Django would cancel the move that
    the view is awaiting and leave the form half processed.
    """
    body_complete = False
    while (message := await receive())["type"] != "http.disconnect":
        inbox.put_nowait(message)
        body_complete = not message.get("more_body")
    if not body_complete:
        inbox.put_nowait(message)
