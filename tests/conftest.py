import logging
import os

import pytest

from tests import services

pytest.register_assert_rewrite("tests.client", "tests.crowd", "tests.site")

PUBLIC = bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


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
    from tests.site import Daphne
    from tests.twin import Twin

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
    from tests.site import Site

    alone = request.node.get_closest_marker("one_process")
    site = Site(daphne, monkeypatch, None if alone else daphne.twin)
    logging.getLogger().addHandler(site)
    yield site
    daphne.until_serving(0)
    logging.getLogger().removeHandler(site)
    assert not site.errors, site.complaints()


@pytest.fixture
def crowd(site):
    from tests.crowd import Crowd

    with Crowd(site, *site.other_urls) as crowd:
        yield crowd


@pytest.fixture(scope="session")
def new_database():
    """Gives the variables that put a real server on this run's kind of database."""
    urls = os.environ.get("DATABASE_URL"), os.environ.get("REDIS_URL")
    return lambda: services.variables(*urls) if PUBLIC else {}
