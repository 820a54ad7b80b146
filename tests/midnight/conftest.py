import pytest


@pytest.fixture
def warnings(caplog, monkeypatch):
    """Gives what `warn_seldom` has logged in this test, whatever it logged in earlier ones."""
    monkeypatch.setattr("midnight.logs._warned_at", {})
    return lambda: [record.message for record in caplog.records if record.name == "midnight"]
