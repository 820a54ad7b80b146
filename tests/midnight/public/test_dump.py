"""A dump that is made and loaded with PostgreSQL's own tools, with the manual's flags."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support import services
from tests.support.crowd import Crowd
from tests.support.server import ROOT, Server


@pytest.fixture
def as_in_the_manual(needs, tmp_path):
    def run(program, variables):
        manual = (ROOT / "docs/backups.md").read_text()
        (line,) = re.findall(rf"^runuser -u midnight -- ({program} .*)", manual, re.MULTILINE)
        tools = Path(needs("initdb")).resolve().parent
        line = line.replace(" midnight ", f" {variables['DATABASE_URL']} ")
        subprocess.run(f"{tools}/{line}", shell=True, cwd=tmp_path, check=True)

    return run


@pytest.mark.parametrize("into", ["the same database", "an empty one"])
def test_a_dump_taken_while_serving_is_restored_audited_and_played_on(
    tmp_path, variables, as_in_the_manual, into, postgresql, redis
):
    with Server(tmp_path, **variables) as server, Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.roll(ann, "145555")
        as_in_the_manual("pg_dump", variables)
        ann.tap("Keep", faces=ann.dice)
        server.kill()
        secret = server.sql("SELECT secret FROM tables_table")
        if into == "an empty one":
            server.variables = services.variables(postgresql.url, redis.url)
        as_in_the_manual("pg_restore", server.variables)
        assert server.audit().returncode == 0
        server.start()
        assert ann.reconnects()
        assert bob.reconnects()
        assert ann.dice == [1, 4, 5, 5, 5, 5]
        ann.tap("Keep", faces=[1])
        bob.sees("Ann keeps a 1.")
        assert server.sql("SELECT secret FROM tables_table") != secret
        server.kill()
        server.start()
        assert server.sql("SELECT count(*) FROM tables_event WHERE kind = 'Restored'") == [(1,)]
    assert server.log.read_text().count("may have come back") == 1
