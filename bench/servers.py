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

import psutil
import psycopg

ROOT = Path(__file__).parent.parent
# Every player comes from one address, and a table in a closed loop taps faster than any thumb.
LIMITS = "new_players_an_hour=1000000,messages_a_second=1000000"


class RunFailed(Exception):
    """The message says why there are no figures."""


class Server:
    def __init__(self, *arguments: str, **variables: str) -> None:
        self._command, self.url = [sys.executable, *arguments], ""
        # Whatever site this shell is set up for, it is not the one to fill with tables.
        ours = ("MIDNIGHT_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        others = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = others | variables

    def __enter__(self) -> "Server":
        self._log = tempfile.TemporaryFile("w+")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        self._log.close()

    def start(self, *flags: str) -> None:
        self._process = psutil.Popen(
            [*self._command, *flags],
            cwd=ROOT,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        address = re.search(r"http://127\.0\.0\.1:\d+", self._process.stdout.readline().decode())
        if address is None:
            self.kill()
            raise RunFailed(f"The server did not start:\n{self.complaints}")
        self.url = address[0]

    def kill(self) -> None:
        if self._process.poll() is None:
            self._process.kill()
            self._process.communicate()

    def restart(self) -> None:
        self.kill()
        self.start("--port", str(urlsplit(self.url).port))

    @property
    def complaints(self) -> str:
        self._log.seek(0)
        return self._log.read()[-4000:]

    @property
    def cpu_ms(self) -> float:
        """Of all its threads, in the kernel too."""
        spent = self._process.cpu_times()
        return 1000 * (spent.user + spent.system)

    @property
    def rss_kb(self) -> float:
        return self._process.memory_info().rss / 1024


@contextmanager
def midnight(*, hosted: bool = False, redis_url: str = "") -> Iterator[Server]:
    """What `make run` starts: on SQLite, or `hosted` on PostgreSQL and Redis."""
    with tempfile.TemporaryDirectory(prefix="midnight-bench-") as data, ExitStack() as stack:
        variables = {"MIDNIGHT_DATA": data, "MIDNIGHT_LIMITS": LIMITS}
        if hosted:
            variables |= {
                "DATABASE_URL": stack.enter_context(scratch_database()),
                "REDIS_URL": redis_url or given("REDIS_URL"),
                "MIDNIGHT_SECRET_KEY": secrets.token_hex(32),
            }
        yield stack.enter_context(Server("manage.py", "serve", "--port", "0", **variables))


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
