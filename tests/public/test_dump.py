"""The manual's way to back up and restore PostgreSQL."""

import subprocess
from pathlib import Path

from tests.crowd import Crowd
from tests.server import Server


def test_a_dump_taken_while_serving_is_restored_audited_and_played_on(tmp_path, variables, needs):
    tools, database = Path(needs("initdb")).resolve().parent, variables["DATABASE_URL"]
    with Server(tmp_path, **variables) as server, Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.roll(ann, "145555")
        dump = subprocess.check_output([tools / "pg_dump", "--format=custom", database])
        ann.tap("Keep", faces=ann.dice)
        server.kill()
        restore = [tools / "pg_restore", "--clean", "--single-transaction", "--dbname", database]
        subprocess.run(restore, input=dump, check=True)
        assert server.audit().returncode == 0
        server.start()
        assert ann.reconnects()
        assert bob.reconnects()
        assert ann.dice == [1, 4, 5, 5, 5, 5]
        ann.tap("Keep", faces=[1])
        bob.sees("Ann keeps a 1.")
