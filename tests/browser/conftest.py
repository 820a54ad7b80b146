import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.players import PHONE, Player
from tests.browser.television import engine
from tests.support.server import Server
from tests.support.services import eventually

PATIENCE = 15_000
# A name that is not localhost, so that pages get only what browsers allow over plain HTTP.
PARTY_HOST = "party.test"

expect.set_options(timeout=PATIENCE)


# For the package and not the session: Playwright's event loop must be gone before async tests.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        if path is None:
            cannot_run = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            cannot_run("No Chromium is on PATH. `make test` installs one.")
        rules = f"--host-resolver-rules=MAP {PARTY_HOST} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture(scope="package")
def running_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), IGNORE_STALLS="1") as server:
        yield server
    audit = server.audit()
    assert audit.returncode == 0, audit.stdout


@pytest.fixture
def server(running_server):
    running_server.script("")
    yield running_server
    eventually(lambda: not running_server.sql("SELECT id FROM tables_connection"))
    retire_the_tables(running_server)
    assert running_server.complaints() == ""


def retire_the_tables(server):
    """Stops their clocks and unlists them. A bot that played on would take the next test's dice.

    The trigger undoes whatever a tick that is already under way would set.
    """
    [(last,)] = server.sql("SELECT coalesce(max(id), 0) FROM tables_table")
    retire = "UPDATE tables_table SET due_at = NULL, attended = FALSE"
    server.sql("DROP TRIGGER IF EXISTS retired")
    server.sql(
        f"CREATE TRIGGER retired AFTER UPDATE ON tables_table WHEN NEW.id <= {last}"
        f" BEGIN {retire} WHERE id = NEW.id; END"
    )
    server.sql(retire)


@pytest.fixture
def person(browser, server):
    """Makes players, each with a browser of their own. Any console error fails the test."""
    made = []

    def make(name, viewport=PHONE, **options):
        # Without motion, a tap need not wait for dice to stop tumbling.
        options = {"base_url": server.url, "reduced_motion": "reduce"} | options
        context = browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE)
        made.append(Player(context, name))
        return made[-1]

    yield make
    for player in made:
        player.context.close()
    assert [error for player in made for error in player.errors] == []


@pytest.fixture
def television(server):
    """A page in Chromium 87. Any console error fails the test."""
    if not engine.is_installed():
        cannot_run = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        cannot_run("QtWebEngine is missing. docs/developing.md says where to get it.")
    with engine.Television(server) as page:
        yield page
        assert page.errors == []
