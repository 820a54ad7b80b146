"""A page that is open while its server is replaced by another release's."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.players import gather
from tests.support.server import ROOT, Server

SOURCES = ("clubs", "coach", "dealer", "midnight", "moderation", "tables")


@pytest.fixture
def own_server(tmp_path):
    server = Server(tmp_path / "data")
    server.program = ["manage.py"]
    return server


@pytest.fixture
def next_release(tmp_path):
    """Today's code, with a change deep among the imports of a table's script."""
    checkout = tmp_path / "next"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "manage.py", checkout)
    with (checkout / "tables/static/js/memory.js").open("a") as script:
        script.write('document.documentElement.dataset.scripts = "next";')
    return checkout


def upgrade(server, checkout):
    server.kill()
    server.root = checkout
    server.start()


def go_home(*players):
    """Before the server stops. Any error but those of the outage then fails the test."""
    for player in players:
        player.context.close()
        player.forgive("net::ERR_|^htmx:")


def mid_hand(server, person):
    """Whoever starts has rolled, and the other watches."""
    ann, bob = (person(name, base_url=server.url) for name in ("Ann", "Bob"))
    gather(ann, bob)
    bob.tap("Ready")
    ann.tap("Start game")
    expect(ann.log).to_contain_text(" turn.")
    roller, watcher = (ann, bob) if "Your turn" in ann.log.text_content() else (bob, ann)
    roller.tap("Roll 6 dice")
    expect(roller.dice).to_have_count(6)
    return roller, watcher


def faces(player):
    return player.dice.evaluate_all("dice => dice.map(die => die.dataset.face)")


def test_a_page_takes_the_next_release_once_no_selection_would_be_lost(
    own_server, next_release, person
):
    with own_server as server:
        roller, watcher = mid_hand(server, person)
        lists = watcher.new_tab()
        lists.goto("/find/")
        rolled = faces(roller)
        roller.select(rolled[0])
        with lists.expect_navigation():
            upgrade(server, next_release)
        expect(watcher.page.locator("html")).to_have_attribute("data-scripts", "next")
        roller.is_connected()
        assert roller.page.locator("html").get_attribute("data-scripts") is None
        assert faces(roller) == rolled
        roller.tap("Keep 1")
        expect(roller.page.locator("html")).to_have_attribute("data-scripts", "next")
        expect(roller.dice).to_have_count(5)
        roller.select(faces(roller)[0])
        roller.tap("Keep 1")
        expect(watcher.log.get_by_text("keeps a")).to_have_count(2)
        go_home(roller, watcher)
