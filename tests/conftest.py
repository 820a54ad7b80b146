import logging

import pytest

pytest.register_assert_rewrite("tests.client", "tests.crowd", "tests.site")


@pytest.fixture(scope="session")
def daphne(django_db_setup, django_db_blocker):
    from tests.site import Daphne

    running = Daphne()
    yield running
    with django_db_blocker.unblock():
        running.stop()


@pytest.fixture
def site(daphne, transactional_db, monkeypatch):
    """The site in this process, with an empty database. An error in its log fails the test."""
    from tests.site import Site

    site = Site(daphne, monkeypatch)
    logging.getLogger().addHandler(site)
    yield site
    logging.getLogger().removeHandler(site)
    daphne.until_serving(0)
    assert not site.errors, site.complaints()


@pytest.fixture
def crowd(site):
    from tests.crowd import Crowd

    with Crowd(site) as crowd:
        yield crowd
