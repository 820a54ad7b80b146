"""A TCP relay that can be shut, to hang a service for one server and for nobody else."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Any
from urllib.parse import urlsplit


class Valve(ThreadingTCPServer):
    """`url` is the service's own, with this relay's address in it."""

    daemon_threads = True

    def __init__(self, url: str, usual_port: int) -> None:
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        given = urlsplit(url)
        self._service = given.hostname, given.port or usual_port
        login = "".join(given.netloc.rpartition("@")[:2])
        self.url = given._replace(netloc=f"{login}127.0.0.1:{self.server_address[1]}").geturl()
        self._open = threading.Event()
        self._open.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    @contextmanager
    def shut(self) -> Iterator[None]:
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()

    def finish_request(self, request: Any, client_address: object) -> None:
        with socket.create_connection(self._service) as service:
            threading.Thread(target=self._pass_on, args=(service, request), daemon=True).start()
            self._pass_on(request, service)

    def _pass_on(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                self._open.wait()
                target.sendall(data)
