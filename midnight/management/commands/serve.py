"""`manage.py serve`: everything from an empty machine to a running site, in one process."""

import errno
import socket
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

PORTS = range(65536)


class Command(BaseCommand):
    help = "Make the data folder, apply migrations and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="IPv4; default: %(default)s")
        parser.add_argument(
            "--port", default=8000, type=int, help="default: %(default)s; 0 takes any free port"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Imported here because daphne installs its event loop as it is imported.
        from midnight.server import Server

        # Listening comes first, so that a second server never migrates under a running one.
        with _listen(host, port) as listener:
            call_command("migrate", interactive=False, verbosity=0)
            connection.close()
            from midnight.asgi import application

            listener.setblocking(False)
            address = "http://{}:{}/".format(*listener.getsockname())
            endpoint = f"fd:fileno={listener.detach()}"
        server = Server(application, endpoint, ready_callable=lambda: self._announce(address))
        server.run()

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Midnight is open at {address}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if port not in PORTS:
        raise CommandError(f"A port is a number from {PORTS[0]} to {PORTS[-1]}.")
    try:
        return socket.create_server((host, port), backlog=socket.SOMAXCONN)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
