"""A real `serve` process on loopback, with its own data folder."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg

from midnight.environment import LIMITS
from tests.rigged import SCRIPT

ROOT = Path(__file__).parent.parent


def environment(data, **variables):
    """On SQLite unless told otherwise, and with no limit to how fast a script may play."""
    return os.environ | {
        "MIDNIGHT_DATA": str(data),
        "DJANGO_SETTINGS_MODULE": "midnight.settings",
        "MIDNIGHT_LIMITS": ",".join(f"{limit}={10**9}" for limit in LIMITS),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        **variables,
    }


def manage(data, *arguments, **variables):
    command = [sys.executable, "manage.py", *arguments]
    env = environment(data, **variables)
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


class Server:
    def __init__(self, data, *flags, **variables):
        self.data, self.flags, self.variables, self.port = data, flags, variables, 0
        self.log = data / "stderr.txt"
        data.mkdir(exist_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """After a kill, it starts on the same port."""
        command = [sys.executable, "-m", "tests.rigged", "serve", "--port", str(self.port)]
        env = environment(self.data, **self.variables)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.flags], cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=log
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline().decode())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def script(self, rolls):
        """The next rolls at any table, such as "123456 66". Fair dice follow them."""
        (self.data / SCRIPT).write_text(rolls)

    def skip(self, seconds):
        """Put table time forward. The server notices within a second."""
        self.sql("UPDATE tables_uptime SET behind = behind - ?", seconds)

    def sql(self, statement, *values):
        if url := self.variables.get("DATABASE_URL"):
            with psycopg.connect(url) as db:
                cursor = db.execute(statement.replace("?", "%s"), values)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.data / "midnight.sqlite3", timeout=20)) as db, db:
            return db.execute(statement, values).fetchall()

    def audit(self):
        return manage(self.data, "audit", **self.variables)
