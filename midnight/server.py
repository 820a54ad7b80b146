"""Daphne, with bounds on its connections, and on what each can make it hold.

Importing this installs daphne's event loop, so only what is about to serve should.
"""

import asyncio
import gc
import math
import signal
from collections.abc import Callable
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from autobahn.twisted import websocket as twisted_websocket
from autobahn.websocket import protocol as websocket_protocol
from daphne import server
from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted import internet

from midnight import open_files

# A longer message ends its socket unread. A shorter one that is still too long is told why.
LONGEST_READ = 64 * 1024
COLLECT_AFTER = 20_000
_CLOSE_WITHIN = 5
# Daphne cancels a request this long after its browser has gone. The view's thread cannot be
# stopped, so a long one would run on outside the page queue and never close its connection.
_FINISH_WITHIN = 10 * 60
# A move takes several turns of the event loop, so no turn may take in a whole crowd.
_ACCEPT_AT_ONCE = 16
_ACCEPT_AGAIN_AFTER = 0.05

# Daphne has installed it by now.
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
    """`run` raises CannotListen where daphne's would return as if all were well."""

    def __init__(self, application: Any, endpoint: str, **options: Any) -> None:
        super().__init__(
            application,
            [endpoint],
            # Pages answer our own heartbeat, which a browser cannot do for one that is frozen.
            ping_interval=math.inf,
            application_close_timeout=_FINISH_WITHIN,
            websocket_max_message_size=LONGEST_READ,
            websocket_max_frame_size=LONGEST_READ,
            **options,
        )
        self._most_connections = open_files.raise_limit()
        self._failure: Exception | None = None

    def run(self) -> None:
        # What is loaded by then is never garbage. And nearly all that a move makes is freed without
        # the collector, whose every full pass over the sockets stops all tables.
        _reactor.callWhenRunning(gc.freeze)
        gc.set_threshold(COLLECT_AFTER)
        _leave_debug_lines_plain()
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
        # Autobahn's one second is rounded down to as little as none, and what is unsent is lost.
        self.ws_factory.setProtocolOptions(closeHandshakeTimeout=_CLOSE_WITHIN)
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        port.doRead = partial(self._accept_what_fits, port, port.doRead)

    def _accept_what_fits(self, port: Any, accept: Callable[[], None]) -> None:
        """The rest wait in the backlog. Twisted would use up every file, and then reset them."""
        if (room := self._most_connections - len(_reactor.getReaders())) > 0:
            port.numberAccepts = min(room, _ACCEPT_AT_ONCE)
            accept()
        else:
            port.stopReading()
            _reactor.callLater(_ACCEPT_AGAIN_AFTER, port.startReading)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if open_files.is_nearly_full(len(_reactor.getReaders()), self._most_connections):
            scope[open_files.NEARLY_FULL] = True
            if scope["type"] == "http":
                # Otherwise the connection is kept for a minute, in case of another request.
                protocol.setHeader(b"connection", b"close")
                protocol.channel.persistent = False
        return super().create_application(protocol, scope)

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


def _stop_when_the_terminal_closes() -> None:
    """As cleanly as at Ctrl+C. Windows has no such signal, and under `nohup` it is ignored."""
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up and signal.getsignal(hang_up) == signal.SIG_DFL:
        signal.signal(hang_up, lambda *_: signal.raise_signal(signal.SIGTERM))


def _leave_debug_lines_plain() -> None:
    """Autobahn colours a debug line for every read and write, logged or not, which a move pays for.

    This replaces its modules' globals, so requirements.txt bounds autobahn and a test holds it.
    """
    for module in twisted_websocket, websocket_protocol:
        vars(module).update(hltype=lambda word: word, hlval=lambda word: word)


def _write_without_asking(transport: Any) -> None:
    """Twisted spends two system calls on each write to learn that the socket has room for it.

    This leans on the transport's internals, so requirements.txt bounds Twisted and a test holds it.
    """
    ask_for_room = transport.startWriting

    def write() -> None:
        # The reactor is left with all that is not plain: a close, a failure, or what did not fit.
        if transport.connected and (
            transport.disconnecting or transport.doWrite() or transport.dataBuffer
        ):
            ask_for_room()

    transport.startWriting = partial(asyncio.get_running_loop().call_soon, write)
