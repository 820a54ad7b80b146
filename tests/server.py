"""A real `serve` process on loopback, with its own data folder."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.rigged import SCRIPT

ROOT = Path(__file__).parent.parent


def environment(data):
    return os.environ | {"MIDNIGHT_DATA": str(data), "DJANGO_SETTINGS_MODULE": "midnight.settings"}


def manage(data, *arguments):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=environment(data), capture_output=True, text=True, timeout=120
    )


class Server:
    def __init__(self, data):
        self.data, self.port = data, 0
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
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=environment(self.data), stdout=subprocess.PIPE, stderr=log
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline().decode())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def script(self, rolls):
        """The next rolls at any table, such as "123456 66". Fair dice follow them."""
        (self.data / SCRIPT).write_text(rolls)

    def skip(self, seconds):
        """Put table time forward. The server notices within a second."""
        self.sql("UPDATE tables_uptime SET behind = behind - ?", seconds)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data / "midnight.sqlite3", timeout=20)) as db, db:
            return db.execute(statement, values).fetchall()

    def audit(self):
        return manage(self.data, "audit")
