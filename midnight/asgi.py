"""The ASGI application: pages, sockets from our own origin, and the sweep that runs beside them."""

import asyncio
import contextvars
import os
from typing import Any
from urllib.parse import parse_qsl

import django
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "midnight.settings")
django.setup(set_prefix=False)

# Models can be imported only after Django is set up.
from midnight import errors, headers, open_files, probes, proxies  # noqa: E402
from midnight.handler import Handler  # noqa: E402
from midnight.headers import Scope  # noqa: E402
from midnight.page_queue import Channel, PageQueue  # noqa: E402
from tables.language import choosing  # noqa: E402
from tables.language.current import speaking  # noqa: E402
from tables.live import messages, sweep  # noqa: E402
from tables.live.consumer import TOO_MUCH, TableConsumer  # noqa: E402
from tables.players import limits  # noqa: E402
from tables.rules.values import Refused  # noqa: E402
from tables.screens.invitation import SOCKET_PATTERN  # noqa: E402

deny: Any = WebsocketDenier.as_asgi()
table: Any = TableConsumer.as_asgi()
routes: list[Any] = [re_path(SOCKET_PATTERN, table), re_path("", deny)]
sockets: Any = URLRouter(routes)
pages = Handler()
_queued_pages = PageQueue(pages)


async def site(scope: Scope, receive: Channel, send: Channel) -> None:
    """Adds `head` to the scope: the headers and cookies, for code that has no Django request."""
    scope = headers.vetted(scope)
    head = headers.head_of(scope)
    limits.ADDRESS.set(address := proxies.address(head))
    scheme = {"scheme": "https"} if scope["type"] == "http" and proxies.is_https(head) else {}
    scope = scope | scheme | {"client": (address, 0), "head": head}
    # For sockets, and for what is refused before any middleware runs.
    asked = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get(choosing.PARAMETER)
    with speaking(choosing.language_of(head, asked)):
        await (_socket if scope["type"] == "websocket" else _request)(scope, receive, send)


async def _socket(scope: Scope, receive: Channel, send: Channel) -> None:
    if not headers.is_same_origin(scope["head"]):
        await deny(scope, receive, send)
        return
    try:
        await open_files.require_room(scope)
    except Refused as refusal:
        turned_away = messages.write(messages.TurnedAway(str(refusal)))
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": turned_away})
        await send({"type": "websocket.close", "code": TOO_MUCH})
    else:
        await sockets(scope, receive, send)


async def _request(scope: Scope, receive: Channel, send: Channel) -> None:
    if answer := await probes.answer(scope):
        fields = [(b"content-type", answer.content_type.encode()), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": answer.status, "headers": fields})
        await send({"type": "http.response.body", "body": answer.body})
        return
    if headers.has_foreign_body(scope["head"]):
        await pages.send_response(errors.not_a_form(), send)
        return
    try:
        await open_files.require_room(scope)
        await _queued_pages(scope, receive, send)
    except Refused as refusal:
        await pages.send_response(errors.busy(str(refusal)), send)


class WithSweep:
    """Starts the sweep on the first connection, because Daphne has no start-up hook."""

    sweeping: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Channel, send: Channel) -> None:
        if self.sweeping is None:
            self.sweeping = asyncio.create_task(sweep.run_for_ever(), context=contextvars.Context())
        await site(scope, receive, send)


application = WithSweep()
