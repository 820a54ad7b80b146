"""`make screenshots`."""

import subprocess
import sys

from tests.support.server import ROOT


def test_it_names_the_scenes_to_someone_who_mistypes_one():
    command = [sys.executable, "-m", "tests.browser.screenshots", "nonesuch"]
    done = subprocess.run(command, cwd=ROOT, env={}, capture_output=True, text=True, check=False)
    assert done.stderr.startswith("nonesuch is not one of: chromium")
    assert "devices" in done.stderr
