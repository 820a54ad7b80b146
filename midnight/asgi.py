"""The ASGI application: pages, sockets from our own origin, and the sweep that runs beside them."""

import asyncio
import contextvars
import os
from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "midnight.settings")
pages: Any = get_asgi_application()

# Models can be imported only after Django is set up.
from midnight import headers, probes  # noqa: E402
from midnight.headers import Scope  # noqa: E402
from tables import limits  # noqa: E402
from tables.live import sweep  # noqa: E402
from tables.live.consumer import TableConsumer  # noqa: E402

Channel = Callable[..., Awaitable[Any]]

deny: Any = WebsocketDenier.as_asgi()
table: Any = TableConsumer.as_asgi()
routes: list[Any] = [
    re_path(r"^t/(?P<code>[A-Z0-9]{6})(?P<tv>/tv)?/socket\Z", table),
    re_path("", deny),
]
sockets: Any = CookieMiddleware(URLRouter(routes))


async def site(scope: Scope, receive: Channel, send: Channel) -> None:
    address = headers.address(scope)
    scope = scope | {"client": (address, 0)}
    limits.ADDRESS.set(address)
    if scope["type"] == "websocket":
        await (sockets if headers.is_same_origin(scope) else deny)(scope, receive, send)
    elif answer := await probes.answer(scope):
        given = [(b"content-type", answer.content_type.encode()), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": answer.status, "headers": given})
        await send({"type": "http.response.body", "body": answer.body})
    else:
        await pages(headers.vetted(scope), receive, send)


class WithSweep:
    """Daphne has no start-up hook, so the first visitor starts the clocks."""

    sweeping: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Channel, send: Channel) -> None:
        if self.sweeping is None:
            self.sweeping = asyncio.create_task(sweep.run_for_ever(), context=contextvars.Context())
        await site(scope, receive, send)


application = WithSweep()
