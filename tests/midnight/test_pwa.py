"""The manifest, its icons, and what the service worker keeps."""

import json
import struct
from pathlib import Path

from django.contrib.staticfiles import finders

from midnight import pwa
from tests.support.client import Browser


def static_bytes(name):
    return Path(finders.find(name)).read_bytes()


def test_every_icon_is_a_small_png_of_the_size_that_the_manifest_says():
    icons = json.loads(static_bytes("manifest.json"))["icons"]
    assert {icon.get("purpose") for icon in icons} == {None, "maskable"}
    for icon in icons:
        png = static_bytes(icon["src"])
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
        assert len(png) < 16_000


def test_the_worker_keeps_all_that_the_offline_page_loads(site):
    browser = Browser(site.url, "")
    page, worker = browser.get("/offline/").html, browser.get("/worker.js")
    loaded = {*page.values("src"), *page.values("href")} - {"/"}
    assert len(loaded) == len(pwa.FILES)
    assert all(f'"{address}"' in worker.source for address in loaded)
    assert "no-cache" in worker.headers["Cache-Control"]


def test_the_offline_page_is_the_same_for_everyone(site, crowd):
    player = crowd.person("Ann").start_table().browser
    assert player.get("/offline/").source == Browser(site.url, "").get("/offline/").source


def test_the_worker_changes_with_the_release(site, monkeypatch):
    browser = Browser(site.url, "")
    before = browser.get("/worker.js").source
    monkeypatch.setattr("tables.screens.release.current", lambda: "newer")
    assert browser.get("/worker.js").source != before
