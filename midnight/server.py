"""Daphne, with a bound on what one request or message can make it hold.

Importing this installs daphne's event loop, so only what is about to serve should.
"""

import asyncio
import gc
import math
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from autobahn.websocket import protocol as autobahn
from daphne import server
from daphne.http_protocol import WebRequest
from django.conf import settings

# A longer message ends its socket unread. A shorter one that is still too long is told why.
LONGEST_READ = 64 * 1024
COLLECT_AFTER = 20_000


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Drops a body's excess as it arrives. Django refuses the request by its length."""

    received = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        else:
            self.requestHeaders.setRawHeaders("content-length", [str(self.received)])


class Server(server.Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoint: str, **options: Any) -> None:
        super().__init__(
            application,
            [endpoint],
            # Pages answer our own heartbeat, which a browser cannot do for one that is frozen.
            ping_interval=math.inf,
            websocket_max_message_size=LONGEST_READ,
            websocket_max_frame_size=LONGEST_READ,
            **options,
        )

    def run(self) -> None:
        # What is loaded by now is never garbage. And nearly all that a move makes is freed without
        # the collector, whose every full pass over the sockets stops all tables.
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER)
        # Autobahn colours the words of a debug line for every write, logged or not.
        vars(autobahn).update(hltype=lambda word: word, hlval=lambda word: word)
        super().run()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.accept" and protocol.transport:
            _write_without_asking(protocol.transport)
        # Autobahn holds what is sent to the bound that is meant for what is read.
        protocol.maxMessagePayloadSize = 0
        try:
            await super().handle_reply(protocol, message)
        except Disconnected:
            pass  # A browser may say goodbye at any instant, and its consumer is about to be told.
        finally:
            protocol.maxMessagePayloadSize = LONGEST_READ


def _write_without_asking(transport: Any) -> None:
    """Twisted spends two system calls on each write to learn that the socket has room for it."""
    ask_for_room = transport.startWriting

    def write() -> None:
        # The reactor is left with all that is not plain: a close, a failure, or what did not fit.
        if transport.connected and (
            transport.disconnecting or transport.doWrite() or transport.dataBuffer
        ):
            ask_for_room()

    transport.startWriting = partial(asyncio.get_running_loop().call_soon, write)
