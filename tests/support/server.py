"""A real `serve` process on loopback, with its own data folder."""

import atexit
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from midnight.data import DATABASE_FILE
from tests.support.rigged import DICE, STOPPED_AT
from tests.support.services import free_port

ROOT = Path(__file__).parents[2]
# The limits that a script may meet. The first release, which some tests run, knows no others.
LIFTED = [
    "messages_a_second",
    "reactions_a_second",
    "unread_kilobytes",
    "sockets_a_player",
    "sockets_a_table",
    "seats_a_player",
    "new_tables_an_hour",
    "new_players_an_hour",
    "wrong_codes_an_hour",
]


def environment(data, **variables):
    """On SQLite unless told otherwise, and with no limit to how fast a script may play."""
    return os.environ | {
        "MIDNIGHT_DATA": str(data),
        "DJANGO_SETTINGS_MODULE": "midnight.settings",
        "MIDNIGHT_LIMITS": ",".join(f"{limit}={10**9}" for limit in LIFTED),
        # Where it is set, each of these processes would compile the whole site afresh.
        "PYTHONDONTWRITEBYTECODE": "",
        "DATABASE_URL": "",
        "REDIS_URL": "",
        **variables,
    }


def manage(data, *arguments, **variables):
    command = [sys.executable, "manage.py", *arguments]
    env = environment(data, **variables)
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


@cache
def _ready_made():
    """A data folder that has been migrated, and has the static files."""
    folder = Path(tempfile.mkdtemp(prefix="midnight-ready-made-"))
    atexit.register(shutil.rmtree, folder)
    collect = "from midnight import assets; assets.collected()"
    for command in ["migrate"], ["shell", "--command", collect]:
        done = manage(folder, *command)
        assert done.returncode == 0, done.stderr
    return folder


class Server:
    """A new data folder is filled by copying, which is much quicker than a first start."""

    root, program = ROOT, ("-m", "tests.support.rigged")

    def __init__(self, data, *flags, **variables):
        self.data, self.flags, self.variables, self.port = data, flags, variables, free_port()
        self.log, self._logged = data / "stderr.txt", 0
        data.mkdir(exist_ok=True)
        self.fill_the_folder()

    def fill_the_folder(self):
        if not (self.data / "static").exists():
            shutil.copytree(_ready_made() / "static", self.data / "static")
        if not (self.variables.get("DATABASE_URL") or (self.data / DATABASE_FILE).exists()):
            shutil.copy(_ready_made() / DATABASE_FILE, self.data)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """After a kill, it starts on the same port."""
        command = [sys.executable, *self.program, "serve", "--port", str(self.port)]
        env = environment(self.data, **self.variables)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.flags], cwd=self.root, env=env, stdout=subprocess.PIPE, stderr=log
            )
        self.announced = self.process.stdout.readline().decode()
        address = re.search(r"(?:127\.0\.0\.1|\[::1\]):(\d+)", self.announced)
        assert address, self.log.read_text()
        self.url, self.port = f"http://{address[0]}", int(address[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def script(self, rolls):
        """The next rolls at any table, such as "123456 66". Fair dice follow them."""
        (folder := self.data / DICE).mkdir(exist_ok=True)
        for unused in folder.iterdir():
            unused.unlink(missing_ok=True)
        for place, roll in enumerate(rolls.split()):
            (folder / f"{place:04}.{roll}").touch()

    def complaints(self):
        """What has been logged since the last call."""
        text = self.log.read_text()
        new, self._logged = text[self._logged :], len(text)
        return new

    @contextmanager
    def time_stopped(self):
        """No deadline comes nearer, however long the test takes over what it does meanwhile."""
        [(behind,)], began = self.sql("SELECT behind FROM tables_uptime"), time.time()
        (draft := self.data / "draft").write_text(str(began - behind))
        file = draft.replace(self.data / STOPPED_AT)
        try:
            yield
        finally:
            self.skip(began - time.time())
            file.unlink()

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


class FirstRun(Server):
    """It makes everything in its data folder for itself."""

    def fill_the_folder(self):
        pass
