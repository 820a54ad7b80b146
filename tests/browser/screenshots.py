"""`make screenshots`: every screen at five sizes, with 2 players and with 12 long-named ones.

Arguments choose scenes, browsers and languages by name. The pictures go to
build/screenshots/BROWSER. The browser "television" takes only the big screens, in Chromium 87.
"""

import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.players import PHONE, Player
from tests.browser.screens import each_size, is_for_a_television, translated_twin
from tests.browser.television.engine import Television
from tests.browser.webdriver import engines
from tests.browser.webdriver.pages import Context
from tests.support.crowd import Crowd
from tests.support.server import ROOT, Server

FOLDER = ROOT / "build" / "screenshots"
BROWSERS = {"chromium", "television", *engines.ENGINES}


@contextmanager
def new_context(browser, server):
    options = {"base_url": server.url, "viewport": PHONE}
    if browser in engines.ENGINES:
        with Context(engines.ENGINES[browser](), **options) as context:
            yield context
    else:
        with sync_playwright() as playwright:
            running = playwright.chromium.launch(executable_path=chromium.find(playwright))
            yield running.new_context(reduced_motion="reduce", **options)


def take_each_size(page, name):
    for size in each_size(page):
        page.screenshot(path=f"{name}-{size['width']}x{size['height']}.png")


def shoot(browser, server, scene, seats, languages=()):
    from tests.browser.scenes import Stage

    (FOLDER / browser).mkdir(parents=True, exist_ok=True)
    with new_context(browser, server) as context, Crowd(server) as crowd, ExitStack() as running:
        old = running.enter_context(Television(server)) if browser == "television" else None
        stage = Stage(server, crowd, lambda name: Player(context, name), seats)
        for page, screen in stage.walk(scene):
            name = FOLDER / browser / f"{scene.__name__}-{seats}-{screen}"
            if old is None:
                take_each_size(page, name)
                for language in languages:
                    with translated_twin(page, language) as twin:
                        take_each_size(twin, f"{name}-{language}")
            elif is_for_a_television(page):
                old.goto(page.url)
                old.settle()
                old.screenshot(f"{name}.png")


def main(wanted):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    # Scenes import models.
    from midnight import catalogues
    from tests.browser.scenes import SCENES

    scenes = {scene.__name__: scene for scene in SCENES}
    languages = wanted & set(catalogues.languages())
    wanted -= languages
    if unknown := wanted - BROWSERS - set(scenes):
        sys.exit(f"{min(unknown)} is not one of: {', '.join(sorted(BROWSERS) + list(scenes))}.")
    if wanted & set(engines.ENGINES):
        engines.install()
    expect.set_options(timeout=15_000)
    for browser in sorted(wanted & BROWSERS) or ["chromium"]:
        for name in sorted(wanted - BROWSERS) or scenes:
            for seats in SCENES[scenes[name]]:
                with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
                    shoot(browser, server, scenes[name], seats, languages)
    sys.stdout.write(f"The pictures are in {FOLDER}.\n")


if __name__ == "__main__":
    main(set(sys.argv[1:]))
