"""`manage.py serve`: everything from an empty machine to a running site, in one process."""

import errno
import io
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from redis import Redis, RedisError
from twisted.internet.endpoints import quoteStringArgument

from midnight import assets, sqlite_guard
from midnight.environment import PORTS
from midnight.lan import addresses
from midnight.management.failures import as_command_error
from midnight.upkeep import automatic_backups

EVERY_ADDRESS = "0.0.0.0"
_WILDCARDS = (EVERY_ADDRESS, "::")
# White on black whatever the terminal's own colours, or a light one would show it inverted.
QR_LINE = "  \033[97;40m{}\033[0m"


class Command(BaseCommand):
    help = "Make the data folder, apply migrations and serve the site."
    # The checks use the database, so `migrate` runs them once it exists.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", help="IPv4 or IPv6; default: 127.0.0.1, or with --lan every address"
        )
        parser.add_argument(
            "--port",
            default=settings.PORT,
            type=int,
            help="default: PORT, or 8000; 0 takes any free port",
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
        from midnight.server import CannotListen, Server

        def start() -> None:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
            if connection.vendor == "sqlite":
                sqlite_guard.watch(Path(connection.settings_dict["NAME"]))
                automatic_backups.keep_making()
            connection.close()
            with as_command_error(f"Cannot write to {settings.DATA_DIR}, so set MIDNIGHT_DATA"):
                assets.collected()
            self._try_redis()
            from midnight.asgi import application

            server.application = application
            self._announce(*server.listening_addresses[0])

        host = host and host.strip("[]")
        self.for_guests = [] if lan is None else _lan_addresses(lan, host)
        host = host or (EVERY_ADDRESS if self.for_guests else "127.0.0.1")
        # `start` runs after the port is bound, so a second server fails before it can migrate.
        server = Server(None, _endpoint(host, port), ready_callable=start)
        try:
            server.run()
        except CannotListen as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
            raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error

    def _try_redis(self) -> None:
        """Only warns if Redis is down, because the site works without it."""
        if not settings.REDIS_URL:
            return
        try:
            with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2) as redis:
                redis.ping()
        except RedisError as error:
            self.stderr.write(f"Starting without the Redis in REDIS_URL, until it answers: {error}")

    def _announce(self, host: str, port: int) -> None:
        here = f"{'localhost' if host in _WILDCARDS else _in_a_url(host)}:{port}"
        address = (
            f"{settings.URL}/ through a proxy to {here}" if settings.URL else f"http://{here}/"
        )
        self.stdout.write(f"Midnight is open at {address}")
        if self.for_guests:
            settings.LAN_ORIGIN = f"http://{self.for_guests[0]}:{port}"
            self._invite(f"{settings.LAN_ORIGIN}/")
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


def _lan_addresses(typed: str, host: str | None) -> list[str]:
    if settings.HTTPS:
        raise CommandError("--lan serves plain HTTP, so it cannot be used with MIDNIGHT_URL.")
    if typed and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", typed):
        raise CommandError("--lan takes an address such as 192.168.1.20, or a host name.")
    if chosen := typed or (host not in _WILDCARDS and host):
        return [_in_a_url(chosen)]
    if found := addresses(ifaddr.get_adapters()):
        return found
    raise CommandError("This machine is on no network. Join the Wi-Fi, and try again.")


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _endpoint(host: str, port: int) -> str:
    if port not in PORTS:
        raise CommandError(f"A port is a number from {PORTS[0]} to {PORTS[-1]}.")
    interface = quoteStringArgument(host)  # type: ignore[no-untyped-call]
    return f"tcp:port={port}:interface={interface}:backlog={socket.SOMAXCONN}"
