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

# For each of the three queues. More would be no quicker, and would take the processor from moves.
AT_ONCE = 4
# Less than a proxy's usual minute, so that the visitor gets our words.
LONGEST_WAIT: Seconds = 45


class PageQueue:
    """An ASGI application round another. Raises Refused for a request that it has not begun."""

    def __init__(self, application: Channel) -> None:
        self._application = application
        self._files, self._forms, self._pages = _Queue(), _Queue(), _Queue()

    async def __call__(self, scope: Scope, receive: Channel, send: Channel) -> None:
        # A form may be a move, and an open page may need a file. Neither waits behind pages.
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
        place = asyncio.create_task(self._places.acquire())
        gone = asyncio.create_task(_read_until_gone(receive, inbox))
        try:
            await asyncio.wait(
                [place, gone], timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED
            )
            if gone.done():
                return
            if not place.done():
                raise Refused(limits.REFUSALS["waiting_requests"])
            with background.short_turns():
                await application(scope, inbox.get, send)
        finally:
            self._length -= 1
            gone.cancel()
            if not place.cancel():
                self._places.release()


async def _read_until_gone(receive: Channel, inbox: asyncio.Queue[Any]) -> None:
    """Passes the request's body on, and ends when the browser hangs up.

    Django is not told of that once it has the whole body, because it would cancel whichever move
    the view was waiting for, and so leave a form half done.
    """
    has_body = False
    while (message := await receive())["type"] != "http.disconnect":
        inbox.put_nowait(message)
        has_body = not message.get("more_body")
    if not has_body:
        inbox.put_nowait(message)
