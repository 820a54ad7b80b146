"""The processes that are measured, each on loopback with data of its own that is thrown away."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
import psutil
import psycopg

ROOT = Path(__file__).parent.parent
# Every player comes from one address, and a table in a closed loop taps faster than any thumb.
LIMITS = "new_players_an_hour=1000000,messages_a_second=1000000,unread_kilobytes=1000000"


class RunFailed(Exception):
    """The message says why there are no figures."""


class Server:
    """One or more processes of the same command, each on a port of its own."""

    def __init__(
        self, *arguments: str, root: Path = ROOT, processes: int = 1, **variables: str
    ) -> None:
        self._command, self._root, self._count = [sys.executable, *arguments], root, processes
        self._processes, self.urls = list[psutil.Popen](), list[str]()
        # Whatever site this shell is set up for, it is not the one to fill with tables.
        ours = ("MIDNIGHT_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        others = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = others | variables

    def __enter__(self) -> "Server":
        self._log = tempfile.TemporaryFile("a+")
        self.urls = [self._start() for _ in range(self._count)]
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        self._log.close()

    def kill(self) -> None:
        while self._processes:
            (process := self._processes.pop()).kill()
            process.communicate()

    def restart(self) -> None:
        self.kill()
        for url in self.urls:
            self._start("--port", str(urlsplit(url).port))

    def share_database(self) -> None:
        """Sets Django up here and in child processes, on this server's database and no other."""
        os.environ.clear()
        os.environ.update(self.environment, DJANGO_SETTINGS_MODULE="midnight.settings")
        django.setup()

    @property
    def url(self) -> str:
        return self.urls[0]

    def url_for(self, table: int) -> str:
        """A table's players all use one process, as they do behind the shipped nginx file."""
        return self.urls[table % len(self.urls)]

    @property
    def complaints(self) -> str:
        self._log.seek(0)
        return self._log.read()[-4000:]

    @property
    def cpu_ms(self) -> float:
        """Of all its threads, in the kernel too."""
        spent = [process.cpu_times() for process in self._processes]
        return 1000 * sum(each.user + each.system for each in spent)

    @property
    def rss_kb(self) -> float:
        return sum(process.memory_info().rss for process in self._processes) / 1024

    def _start(self, *flags: str) -> str:
        process = psutil.Popen(
            [*self._command, *flags],
            cwd=self._root,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self._processes.append(process)
        address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())
        if address is None:
            self.kill()
            raise RunFailed(f"The server did not start:\n{self.complaints}")
        return address[0]


@contextmanager
def midnight(
    *, hosted: bool = False, redis_url: str = "", root: Path = ROOT, processes: int = 1
) -> Iterator[Server]:
    """What `make run` starts in `root`: on SQLite, or `hosted` on PostgreSQL and Redis."""
    if processes > 1 and not hosted:
        raise RunFailed("Several processes need --hosted.")
    with tempfile.TemporaryDirectory(prefix="midnight-bench-") as data, ExitStack() as stack:
        variables = {"MIDNIGHT_DATA": data, "MIDNIGHT_LIMITS": LIMITS}
        if hosted:
            variables |= {
                "DATABASE_URL": stack.enter_context(scratch_database()),
                "REDIS_URL": redis_url or given("REDIS_URL"),
                "MIDNIGHT_SECRET_KEY": secrets.token_hex(32),
            }
        command = "manage.py", "serve", "--port", "0"
        yield stack.enter_context(Server(*command, root=root, processes=processes, **variables))


def floor(update_bytes: int) -> Server:
    return Server("-m", "bench.floor", str(update_bytes))


@contextmanager
def scratch_database() -> Iterator[str]:
    """A new one beside the database that DATABASE_URL names, which is left alone."""
    url, name = given("DATABASE_URL"), f"midnight_bench_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=name).geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def given(name: str) -> str:
    if not os.environ.get(name):
        raise RunFailed(f"--hosted needs {name}. `make bench-hosted` starts servers and sets it.")
    return os.environ[name]
