from datetime import datetime

import pytest
from django.utils import timezone

pytest.register_assert_rewrite("tests.coach.puzzles.harness")


@pytest.fixture
def at(db, monkeypatch):
    """Sets the clock, in UTC. It starts at noon on 10 March 2027."""

    def at(moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{moment}Z"))

    at("2027-03-10 12:00")
    return at
