"""The tests of the path, again, with the players of one table on two processes."""

import os
import subprocess
import sys

from tests.server import ROOT


def test_the_path_and_its_scenarios_hold_on_postgresql_and_redis(variables):
    command = [sys.executable, "-m", "pytest", "-q", "tests/live", "tests/tables"]
    env = os.environ | variables
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
