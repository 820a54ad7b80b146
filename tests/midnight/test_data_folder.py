"""The data folder is deleted, moved or replaced under a real server."""

import json
import shutil

import pytest

from tests.support.client import Browser
from tests.support.crowd import Crowd
from tests.support.server import Server, manage
from tests.support.services import eventually

pytestmark = pytest.mark.slow
NOT_SAVED = "Moves cannot be saved just now. Try again in a moment."


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "data")
    server.log = tmp_path / "log"
    with server:
        yield server


@pytest.fixture
def crowd(server):
    with Crowd(server) as crowd:
        yield crowd


def health(server):
    response = Browser(server.url, "A monitor").get("/health")
    return response.status, json.loads(response.source).get("cause")


def test_with_the_folder_deleted_nothing_is_acknowledged_nor_spoils_a_restore(
    server, crowd, tmp_path
):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "145555")
    keep = ann.command("Keep", faces=[1])
    assert manage(server.data, "backup", str(tmp_path / "backup")).returncode == 0

    shutil.rmtree(server.data)
    assert ann.send(keep) == NOT_SAVED
    assert health(server) == (503, "its file has been deleted or replaced")
    page = ann.browser.post("/", name="Ann", go="friends")
    assert (page.status, "deleted or replaced" in page.text) == (503, True)
    assert not server.data.exists()
    assert "midnight.sqlite3 has been deleted or moved" in server.log.read_text()

    assert manage(server.data, "restore", str(tmp_path / "backup")).returncode == 0
    assert ann.send(keep) == NOT_SAVED
    assert health(server)[0] == 503
    assert "Traceback" not in server.log.read_text()

    server.kill()
    server.start()
    assert ann.reconnects()
    assert ann.send(keep) is None
    assert server.audit().returncode == 0


def test_static_files_that_have_gone_are_refused_and_reported(server):
    ann = Browser(server.url, "Ann")
    style = next(link for link in ann.get("/").html.values("href") if link.endswith(".css"))
    shutil.rmtree(server.data / "static")
    assert ann.get(style).status == 503
    assert json.loads(ann.get("/health").source) == {"database": "ok", "static files": "down"}
    assert server.log.read_text().count("Restart Midnight") == 1


@pytest.mark.parametrize("name", ["", "midnight.sqlite3", "midnight.sqlite3-wal"])
def test_what_is_swapped_for_a_copy_is_refused_until_it_is_put_back(server, crowd, tmp_path, name):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "145555")
    keep, place = ann.command("Keep", faces=[1]), server.data / name
    aside = place.rename(tmp_path / "aside")
    (shutil.copy if name else shutil.copytree)(aside, place)
    assert ann.send(keep) == NOT_SAVED
    assert health(server)[0] == 503

    place.rename(tmp_path / "copy")
    aside.rename(place)
    eventually(lambda: ann.send(keep) is None)
    assert health(server) == (200, None)
    server.kill()
    assert server.sql("SELECT count(*) FROM tables_event WHERE kind = 'Kept'") == [(1,)]
