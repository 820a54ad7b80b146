"""The manual's way to back up and restore PostgreSQL, with the manual's own flags."""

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
        manual = (ROOT / "docs/hosting.md").read_text()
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
