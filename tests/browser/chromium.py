"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.services import apt_install

# The headless shell has no windows to draw, so the same tests take far less CPU in it.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome")


def find(playwright):
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    own = playwright.chromium.executable_path
    return on_path or (own if Path(own).exists() else None)


def install():
    """A failure is left for the tests to report."""
    apt_install([] if shutil.which(SHELL) else [SHELL])
    with sync_playwright() as playwright:
        found = find(playwright)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    install()
