import pytest

from midnight.environment import LIMITS
from tests.moderation.conftest import mo, moderator, quick_passwords  # noqa: F401

pytest.register_assert_rewrite("tests.clubs.harness")


@pytest.fixture
def limit(settings):
    """Puts one limit back to its default, or sets it."""

    def limit(name, figure=None):
        settings.LIMITS = settings.LIMITS | {name: figure or LIMITS[name]}

    return limit
