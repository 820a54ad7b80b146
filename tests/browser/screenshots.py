"""`make screenshots`: every screen at five sizes, with 2 players and with 12 long-named ones.

Arguments choose scenes by name. The pictures go to build/screenshots.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.players import PHONE, Player
from tests.browser.scenes import SCENES, Stage
from tests.browser.screens import each_size
from tests.crowd import Crowd
from tests.server import ROOT, Server

FOLDER = ROOT / "build" / "screenshots"


def shoot(page, name):
    for size in each_size(page):
        page.screenshot(path=FOLDER / "{}-{width}x{height}.png".format(name, **size))


def main(wanted):
    expect.set_options(timeout=15_000)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        for scene, sizes in SCENES.items():
            for seats in sizes if not wanted or scene.__name__ in wanted else ():
                options = {"base_url": server.url, "viewport": PHONE, "reduced_motion": "reduce"}
                with browser.new_context(**options) as context, Crowd(server) as crowd:
                    stage = Stage(server, crowd, lambda name, c=context: Player(c, name), seats)
                    for page, screen in scene(stage):
                        shoot(page, f"{scene.__name__}-{seats}-{screen}")
    sys.stdout.write(f"The pictures are in {FOLDER}.\n")


if __name__ == "__main__":
    main(sys.argv[1:])
