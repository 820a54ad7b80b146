import pytest

from midnight.environment import LIMITS
from tables.players import limits


@pytest.fixture(autouse=True)
def real_limits(settings):
    settings.LIMITS = dict(LIMITS)
    limits.counts().storage.reset()
