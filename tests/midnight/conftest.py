import pytest


@pytest.fixture
def warnings(caplog, monkeypatch):
    """Gives what `warn_rate_limited` has logged in this test, whatever it logged before."""
    monkeypatch.setattr("tables.logs._warned_at", {})
    return lambda: [record.message for record in caplog.records if record.name == "midnight"]
