"""Runs a request's middleware and view in one call, on a thread that lasts.

Django's own ASGI handler starts a thread and a database connection for each request, and goes back
to the event loop between middleware. That costs more than most of our views.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import IO

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http.response import HttpResponseBase

from midnight.headers import Scope


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def respond(
        self, scope: Scope, body: IO[bytes], threads: ThreadPoolExecutor
    ) -> HttpResponseBase:
        respond = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
        return await respond(scope, body)

    def _respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, error = self.create_request(scope, body)
        response = self.get_response(request) if request else error
        assert response is not None
        # This gives a pooled connection back. No response is streamed, so it can still be sent.
        response.close()
        return response
