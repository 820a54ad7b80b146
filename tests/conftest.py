import logging
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.test.client import ClientHandler

from tests.support import services
from tests.support.depth import EXHAUSTIVE, sampled

pytest.register_assert_rewrite(
    "tests.support.client",
    "tests.support.clubs",
    "tests.support.crowd",
    "tests.support.push",
    "tests.support.site",
    "tests.releases.dumps",
    "tests.releases.reading",
)

PUBLIC = bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))
SLOW = ["browser", "midnight/public", "releases"]
# A test that uses the database runs again on PostgreSQL if its outcome can differ there: if it
# races threads with `at_once`, since SQLite has one writer at a time, or if it is in one of these
# paths, whose code has SQL of its own or talks to other processes. An exhaustive run adds the rest.
ALSO_ON_POSTGRESQL = sampled(
    [
        "dealer/test_path.py",
        "midnight/devices/test_signing_out.py",
        "midnight/test_restoring.py",
        "midnight/test_upkeep.py",
        "moderation/test_wallets.py",
        "tables/live/test_delivery.py",
        "tables/live/test_killed_server.py",
        "tables/live/test_presence.py",
        "tables/live/test_races.py",
        "tables/live/test_shared_commits.py",
        "tables/live/test_stalls.py",
        "tables/live/test_sweep.py",
        "tables/notifications",
        "tables/storage",
    ],
    [
        *("clubs", "dealer/test_wallet.py", "midnight/devices", "releases"),
        *("moderation/test_salvage.py", "moderation/test_tables.py"),
        *("tables/live", "tables/party", "tables/players", "tables/test_audit.py"),
        *("tables/test_stale_pages.py", "tables/test_tables.py"),
    ],
)
DATABASE_FIXTURES = {"db", "transactional_db", "new_database"}


def is_in(test, paths):
    return any(test.path.is_relative_to(Path(__file__).parent / path) for path in paths)


def uses_database(test):
    return test.get_closest_marker("django_db") or DATABASE_FIXTURES & set(test.fixturenames)


def races(test):
    return "at_once" in test.function.__code__.co_names


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items[:] = [test for test in items if EXHAUSTIVE or not test.get_closest_marker("exhaustive")]
    for test in items:
        if is_in(test, SLOW) and not test.get_closest_marker("quick"):
            test.add_marker("slow")
        if uses_database(test) and (races(test) or is_in(test, ALSO_ON_POSTGRESQL)):
            test.add_marker("postgresql")
        # These fixtures change this process, and no other.
        if {"limit", "push"} & set(test.fixturenames):
            test.add_marker("one_process")


def pytest_xdist_setupnodes(config, specs):
    """Each worker gets a Redis of its own, so that none hears or counts what another does."""
    if PUBLIC:
        running = ExitStack()
        config.add_cleanup(running.close)
        for worker in specs:
            worker.env["REDIS_URL"] = running.enter_context(services.Redis()).url


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every test starts with no rows at all, not even Django's permissions.

    Making those again after each test is slow, so a test that needs them asks for `permissions`.
    """
    with mock.patch("django.core.management.commands.flush.emit_post_migrate_signal"):
        with django_db_blocker.unblock():
            call_command("flush", interactive=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def one_handler_for_all_clients():
    """Each of Django's test clients would load the middleware, which lists every static file."""
    with mock.patch("django.test.client.ClientHandler", cache(ClientHandler)):
        yield


@pytest.fixture
def permissions(transactional_db):
    emit_post_migrate_signal(0, False, "default")


@pytest.fixture(scope="session")
def needs():
    """Gives the path of a program. Without it the test is skipped, or fails in CI."""

    def needs(program):
        cannot_run = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        package = services.PACKAGES[program]
        return services.find(program) or cannot_run(f"{program} is missing: install {package}.")

    return needs


@pytest.fixture(scope="session")
def daphne(django_db_setup, django_db_blocker):
    from tests.support.site import Daphne
    from tests.support.twin import Twin

    running = Daphne()
    running.twin = Twin(running) if PUBLIC else None
    yield running
    with django_db_blocker.unblock():
        running.stop()


@pytest.fixture
def site(daphne, transactional_db, monkeypatch, request):
    """The site in this process, with an empty database. An error in its log fails the test.

    On PostgreSQL and Redis every second person is sent to another process.
    """
    from tests.support.site import Site

    alone = request.node.get_closest_marker("one_process")
    site = Site(daphne, monkeypatch, None if alone else daphne.twin)
    logging.getLogger().addHandler(site)
    yield site
    daphne.until_serving(0)
    logging.getLogger().removeHandler(site)
    assert not site.errors, site.complaints()


@pytest.fixture
def crowd(site):
    from tests.support.crowd import Crowd

    with Crowd(site, *site.other_urls) as crowd:
        yield crowd


@pytest.fixture
def push(site, monkeypatch):
    from tests.support.push import PushService

    with PushService(site) as service:
        monkeypatch.setattr("tables.notifications.services.service_of", service.service_of)
        monkeypatch.setattr("tables.live.notifier._settled", set())
        yield service


@pytest.fixture(scope="session")
def new_database():
    """Gives the variables that put a real server on this run's kind of database."""
    urls = os.environ.get("DATABASE_URL"), os.environ.get("REDIS_URL")
    return lambda: services.variables(*urls) if PUBLIC else {}
