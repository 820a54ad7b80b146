"""Throwaway PostgreSQL, PgBouncer and Redis servers on loopback.

Run as a module, it installs Debian's if they are missing and it is root. Given a command, it runs
that with the servers in its environment: `python -m tests.support.services pytest tests/live`.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import SystemRandom

import psycopg
import redis

PACKAGES = {
    "chromium": "chromium",
    "initdb": "postgresql",
    "redis-server": "redis-server",
    "nginx": "nginx-light",
    "caddy": "caddy",
    "pgbouncer": "pgbouncer",
    "systemd-analyze": "systemd",
}
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# PostgreSQL refuses to run as root.
OWNER = {"user": "nobody"} if IS_ROOT else {}
STARTS_WITHIN = 60
PASSWORD = "not-for-the-log"
_MOST_WORKERS = 32
_BLOCKS = range(10_016, 32_000, _MOST_WORKERS)
# Shuffled, so that two runs on one machine do not try the same ports at the same time.
_PORT_BLOCKS = cycle(SystemRandom().sample(_BLOCKS, len(_BLOCKS)))


def find(program):
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(program) or shutil.which(program, path=os.pathsep.join(map(str, debian)))


def install():
    apt_install([package for program, package in PACKAGES.items() if not find(program)])


def apt_install(packages):
    """Only as root on Debian. A failure is left for the tests to report."""
    if packages and IS_ROOT and shutil.which("apt-get"):
        sys.stderr.write(f"Installing {', '.join(packages)} for the tests ...\n")
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quiet)
        subprocess.run(["apt-get", "install", "-qq", "-y", *packages], env=quiet)


def free_port():
    """Each worker has its own, and none is in the range that the system gives to connections.

    So nothing can take a port before its server starts, or while that is being restarted.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1").removeprefix("gw"))
    while True:
        port = next(_PORT_BLOCKS) + worker % _MOST_WORKERS
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(condition, within=STARTS_WITHIN):
    """For what another process gives no sign of."""
    deadline = time.monotonic() + within
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} did not come true"
        time.sleep(0.05)
    return result


class Service:
    """Stopped without ceremony, and started again on the same port and files."""

    stop_with, owner = signal.SIGKILL, {}

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="midnight-service-")), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, **self.owner
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def stop(self):
        self.process.send_signal(self.stop_with)
        self.process.wait()


class PostgreSQL(Service):
    # An immediate shutdown, after which it recovers from its write-ahead log.
    stop_with, owner = signal.SIGQUIT, OWNER

    def prepare(self):
        if OWNER:
            shutil.chown(self.folder, OWNER["user"])
        options = ["--auth=trust", "--username=midnight", "--encoding=UTF8", "--locale=C"]
        command = [find("initdb"), "--no-sync", *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **OWNER)
        self.url = f"postgres://midnight:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def command(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        return [Path(find("initdb")).resolve().with_name("postgres"), "-D", "data", *options]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Service):
    """In transaction mode, with few sessions, each lent in turn so that no client keeps one."""

    owner = OWNER

    def __init__(self, postgresql):
        self.postgresql = postgresql

    def prepare(self):
        if OWNER:
            shutil.chown(self.folder, OWNER["user"])
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgresql.port} user=midnight",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            "default_pool_size = 4",
            "server_round_robin = 1",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines))

    def command(self):
        return [find("pgbouncer"), "pgbouncer.ini"]


class Redis(Service):
    def prepare(self):
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.unix_url = f"unix://:{PASSWORD}@{self.folder}/socket"

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return [find("redis-server"), *options, "--unixsocket", "socket", "--requirepass", PASSWORD]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


def variables(postgresql_url, redis_url):
    """The settings of a site that has a new, empty database on that server."""
    name = f"midnight_{secrets.token_hex(4)}"
    with psycopg.connect(postgresql_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return {
        "DATABASE_URL": f"{postgresql_url.rpartition('/')[0]}/{name}",
        "REDIS_URL": redis_url,
        "MIDNIGHT_SECRET_KEY": secrets.token_hex(32),
    }


if __name__ == "__main__":
    install()
    if command := sys.argv[1:]:
        with PostgreSQL() as database, Redis() as relay:
            env = os.environ | variables(database.url, relay.url)
            sys.exit(subprocess.run(command, env=env).returncode)
