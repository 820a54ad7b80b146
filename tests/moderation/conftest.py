import pytest


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def moderator(site, permissions):
    """Makes an account, with the group's rights or those given, and logs it in."""
    from tests.moderation.moderator import Moderator, enrol

    def make(name, rights=None):
        enrol(name, rights)
        browser = Moderator(site.url, name)
        assert browser.log_in().status == 302
        return browser

    return make


@pytest.fixture
def mo(moderator):
    return moderator("mo")
