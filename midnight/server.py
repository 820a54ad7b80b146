"""Daphne, with limits on the number of connections and on the memory that each can use.

Importing this module installs daphne's event loop, so import it only when about to serve.
"""

import asyncio
import gc
import math
import signal
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne import server
from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted import internet

from midnight import open_files
from tables.live import connect_queue

# A longer message closes its socket unread. Shorter oversized ones get an error from the consumer.
LONGEST_READ = 64 * 1024
COLLECT_AFTER = 20_000
_CLOSE_WITHIN = 5
# Daphne cancels a request this long after its browser has gone. The view's thread cannot be
# stopped, so a long one would run on outside the page queue and never close its connection.
_FINISH_WITHIN = 10 * 60
# A crowd is accepted a few at a time. Reading all its requests in one pass would hold up moves.
_ACCEPT_A_SECOND, _ACCEPT_AT_ONCE = 400, 24
_ACCEPT_AGAIN_AFTER = 0.01

# Importing daphne has installed the reactor.
_reactor: Any = internet.reactor


class CannotListen(OSError):
    pass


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
    """Unlike daphne's, its `run` raises CannotListen if the port cannot be bound."""

    def __init__(self, application: Any, endpoint: str, **options: Any) -> None:
        super().__init__(
            application,
            [endpoint],
            # Pages answer our own heartbeat. A browser would answer pings even for a frozen page.
            ping_interval=math.inf,
            application_close_timeout=_FINISH_WITHIN,
            websocket_max_message_size=LONGEST_READ,
            websocket_max_frame_size=LONGEST_READ,
            **options,
        )
        self._most_connections = open_files.raise_limit()
        self._accepted_at = 0.0
        self._unsent: dict[Any, list[str]] = {}
        self._failure: Exception | None = None

    def run(self) -> None:
        # A full GC pass pauses every table, so freeze start-up objects and collect rarely.
        # Reference counting frees nearly everything that a move allocates.
        _reactor.callWhenRunning(gc.freeze)
        gc.set_threshold(COLLECT_AFTER)
        if self.signal_handlers:
            _stop_when_the_terminal_closes()
        super().run()
        if self._failure:
            raise self._failure

    def listen_error(self, failure: Any) -> None:
        cause = getattr(failure.value, "socketError", failure.value)
        self._failure = CannotListen(getattr(cause, "errno", None), str(cause))
        self.stop()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        # Autobahn's default of 1 s can round down to 0, which loses unsent messages.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=_CLOSE_WITHIN)
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        port.doRead = partial(self._accept_what_fits, port, port.doRead)

    def _accept_what_fits(self, port: Any, accept: Callable[[], None]) -> None:
        """Leaves excess connections in the backlog. Twisted would exhaust files and reset them."""
        if not port.connected:
            return
        port.stopReading()
        before = len(_reactor.getReaders())
        since, self._accepted_at = self._accepted_at, time.monotonic()
        earned = math.ceil(_ACCEPT_A_SECOND * (self._accepted_at - since))
        room = self._most_connections - before - 1
        port.numberAccepts = most = min(room, earned, _ACCEPT_AT_ONCE)
        accept()
        may_be_more = len(_reactor.getReaders()) >= before + most
        connect_queue.note_backlog(may_be_more and most > 0)
        if may_be_more:
            _reactor.callLater(_ACCEPT_AGAIN_AFTER, port.doRead)
        else:
            port.startReading()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if open_files.is_nearly_full(len(_reactor.getReaders()), self._most_connections):
            scope[open_files.NEARLY_FULL] = True
            if scope["type"] == "http":
                # Disable keep-alive, which would hold the connection for a minute.
                protocol.setHeader(b"connection", b"close")
                protocol.channel.persistent = False
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            if not self._unsent:
                asyncio.get_running_loop().call_soon(self._flush)
            self._unsent.setdefault(protocol, []).append(message["text"])
            return
        if message["type"] == "websocket.close":
            self._flush()
        await super().handle_reply(protocol, message)

    def _flush(self) -> None:
        """Sends what one pass of the event loop has drawn. Sending between drawings is slower.

        Autobahn's `sendMessage` would cost more, and would apply its limit on incoming messages.
        """
        unsent, self._unsent = self._unsent, {}
        for protocol, texts in unsent.items():
            if protocol.state == protocol.STATE_OPEN:
                frames = [self.ws_factory.prepareMessage(it.encode()).payloadHybi for it in texts]
                _write_at_once(protocol.transport, b"".join(frames))


def _write_at_once(transport: Any, data: bytes) -> None:
    """Writes straight to the socket. Twisted would first poll it for room, in two system calls.

    What must queue, does not fit or fails is left to Twisted, which buffers it or hangs up.
    """
    if transport.connected and transport not in _reactor.getWriters():
        sent = transport.writeSomeData(data)
        data = data[sent:] if isinstance(sent, int) else data
    if data:
        transport.write(data)


def _stop_when_the_terminal_closes() -> None:
    """Treats SIGHUP as SIGTERM. Windows has no SIGHUP, and under `nohup` it stays ignored."""
    sighup = getattr(signal, "SIGHUP", None)
    if sighup and signal.getsignal(sighup) == signal.SIG_DFL:
        signal.signal(sighup, lambda *_: signal.raise_signal(signal.SIGTERM))
