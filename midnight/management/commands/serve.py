"""`manage.py serve`: everything from an empty machine to a running site, in one process."""

import errno
import io
import re
import socket
from contextlib import suppress
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from redis import Redis, RedisError

from midnight import party

PORTS = range(65536)
EVERY_ADDRESS = "0.0.0.0"
# White on black whatever the terminal's own colours, or a light one would show it inverted.
QR_LINE = "  \033[97;40m{}\033[0m"


class Command(BaseCommand):
    help = "Make the data folder, apply migrations and serve the site."
    # They use the database, so `migrate` runs them once there is one.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="IPv4; default: 127.0.0.1, or with --lan every address")
        parser.add_argument(
            "--port", default=8000, type=int, help="default: %(default)s; 0 takes any free port"
        )
        parser.add_argument(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="serve the phones on this Wi-Fi, at ADDRESS or else the machine's own",
        )

    def handle(
        self, *args: Any, host: str | None, port: int, lan: str | None, **options: Any
    ) -> None:
        # Imported here because daphne installs its event loop as it is imported.
        from midnight.server import Server

        self.for_guests = [] if lan is None else _for_guests(lan, host)
        host = host or (EVERY_ADDRESS if self.for_guests else "127.0.0.1")
        # Listening comes first, so that a second server never migrates under a running one.
        with _listen(host, port) as listener:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
            connection.close()
            self._try_redis()
            from midnight.asgi import application

            listener.setblocking(False)
            host, port = listener.getsockname()
            endpoint = f"fd:fileno={listener.detach()}"
        if self.for_guests:
            settings.PARTY_ORIGIN = f"http://{self.for_guests[0]}:{port}"
        address = f"http://{'localhost' if host == EVERY_ADDRESS else host}:{port}/"
        Server(application, endpoint, ready_callable=lambda: self._announce(address)).run()

    def _try_redis(self) -> None:
        """The site works without it, so a process may start during its outage."""
        if not settings.REDIS_URL:
            return
        try:
            with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2) as redis:
                redis.ping()
        except RedisError as error:
            self.stderr.write(f"Starting without the Redis in REDIS_URL, until it answers: {error}")

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Midnight is open at {address}")
        if self.for_guests:
            self._invite(f"{settings.PARTY_ORIGIN}/")
        place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
        self.stdout.write(f"Its data is in {place}. Press Ctrl+C to stop.")
        self.stdout.flush()

    def _invite(self, link: str) -> None:
        self.stdout.write(f"Phones on the same Wi-Fi can open {link}")
        segno.make_qr(link).terminal(drawing := io.StringIO(), compact=True, border=2)
        with suppress(UnicodeEncodeError):
            lines = map(QR_LINE.format, drawing.getvalue().splitlines())
            self.stdout.write("\n{}\n\n".format("\n".join(lines)))
        if others := self.for_guests[1:]:
            self.stdout.write(f"If they cannot, try: --lan {' or --lan '.join(others)}")


def _for_guests(lan: str, host: str | None) -> list[str]:
    if settings.HTTPS:
        raise CommandError("--lan serves plain HTTP, so it cannot be used with MIDNIGHT_URL.")
    if lan and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", lan):
        raise CommandError("--lan takes an address such as 192.168.1.20, or a host name.")
    if chosen := lan or (host != EVERY_ADDRESS and host):
        return [chosen]
    if found := party.addresses(ifaddr.get_adapters()):
        return found
    raise CommandError("This machine is on no network. Join the Wi-Fi, and try again.")


def _listen(host: str, port: int) -> socket.socket:
    if port not in PORTS:
        raise CommandError(f"A port is a number from {PORTS[0]} to {PORTS[-1]}.")
    try:
        return socket.create_server((host, port), backlog=socket.SOMAXCONN)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
