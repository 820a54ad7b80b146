"""The tests of the path, again, with the players of one table on two processes."""

import os
import subprocess
import sys

import pytest

from tests.server import ROOT

PARTS = {
    "the path": ["tests/live", "tests/tables"],
    # SQLite has one writer at a time, so only here does anything rest on a wallet's own lock.
    "wallets": ["tests/dealer/test_wallet.py", "tests/dealer/test_path.py"],
    "moderation": [f"tests/moderation/test_{name}.py" for name in ("salvage", "tables", "wallets")],
    "upkeep": ["tests/midnight/test_upkeep.py"],
}


@pytest.mark.parametrize("part", PARTS)
def test_what_holds_on_sqlite_holds_on_postgresql_and_redis(variables, part):
    command = [sys.executable, "-m", "pytest", "-q", *PARTS[part]]
    env = os.environ | variables
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
