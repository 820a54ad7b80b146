"""`make screenshots`: every screen at four sizes, with 2 players and with 12 long-named ones.

Arguments choose scenes by name. The pictures go to build/screenshots.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.players import LAPTOP, PHONE, SHORT_PHONE, SMALLEST, Player
from tests.browser.scenes import SCENES, Stage
from tests.crowd import Crowd
from tests.server import ROOT, Server

ON_ITS_SIDE = {"width": 844, "height": 390}
TELEVISION = {"width": 1920, "height": 1080}
FOLDER = ROOT / "build" / "screenshots"


def shoot(page, name):
    sizes = (
        [TELEVISION] if "/tv" in page.url else [SMALLEST, SHORT_PHONE, ON_ITS_SIDE, LAPTOP, PHONE]
    )
    for size in sizes:
        page.set_viewport_size(size)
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
