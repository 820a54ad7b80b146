import pytest

from tests.releases.dumps import FOLDERS, Dump


def _loaded(folder, site, crowd, monkeypatch):
    dump = Dump(folder, crowd)
    dump.load()
    site.now = dump.notes["now"]
    monkeypatch.setattr("tables.storage.clock.behind", lambda: dump.notes.get("behind", 0))
    return dump


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def dump(request, site, crowd, monkeypatch):
    return _loaded(request.param, site, crowd, monkeypatch)


@pytest.fixture(params=FOLDERS[1:], ids=lambda folder: folder.name)
def later_dump(request, site, crowd, monkeypatch):
    """Of format 2 or later, on the day and at the minute that it was recorded."""
    dump = _loaded(request.param, site, crowd, monkeypatch)
    monkeypatch.setattr("django.utils.timezone.now", lambda: dump.recorded_at)
    return dump
