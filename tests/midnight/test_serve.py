"""`manage.py serve`, as a real process."""

import os
import signal
import socket
import stat

import pytest

from midnight.data import KEY_FILE
from tests.support.client import PATIENCE, Browser
from tests.support.crowd import Crowd
from tests.support.server import FirstRun, Server, manage

WITHOUT_UNIX = """
import runpy, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
# Twisted's own choices on Windows, which it makes by the platform's name.
from twisted.internet import _signals, posixbase
posixbase._Waker, posixbase.processEnabled = _signals._SocketWaker, False
runpy.run_module("tests.support.rigged", run_name="__main__")
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """A server whose data folder, and the one above it, did not exist."""
    folder = tmp_path_factory.mktemp("serve")
    server = FirstRun(folder)
    server.data = folder / "not yet" / "midnight"
    with server:
        yield server


def the_one_line(result):
    assert result.returncode == 1
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def test_a_fresh_folder_is_made_and_only_its_owner_can_read_it_or_the_key(fresh):
    key = fresh.data / KEY_FILE
    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert stat.S_IMODE(fresh.data.stat().st_mode) == 0o700


def test_debug_is_off(fresh):
    page = Browser(fresh.url, "Ann").get("/nowhere")
    assert "No dice" in page.text
    assert "DEBUG" not in page.source


def test_every_file_that_the_pages_name_is_served(fresh):
    with Crowd(fresh) as crowd:
        (ann,) = crowd.table("Ann")
    pages = [ann.page.html, ann.browser.get("/").html, ann.browser.get("/find/").html]
    links = {link for page in pages for link in page.values("src") + page.values("href")}
    files = {link.partition("#")[0] for link in links if link.startswith("/static/")}
    kinds = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    for suffix, kind in kinds.items():
        responses = [ann.browser.get(file) for file in files if file.endswith(suffix)]
        assert {(it.status, it.headers.get_content_type()) for it in responses} == {(200, kind)}
    assert fresh.log.read_text() == ""


def test_ctrl_c_exits_cleanly_and_a_restart_keeps_the_key_and_the_game(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        ann, _ = crowd.game("Ann Bob")
        crowd.roll(ann, "123456")
        key = (tmp_path / KEY_FILE).read_text()
        server.process.send_signal(signal.SIGINT)
        server.process.communicate(timeout=PATIENCE)
        assert (server.process.returncode, server.log.read_text()) == (0, "")

        server.start()
        assert (tmp_path / KEY_FILE).read_text() == key
        assert ann.browser.open(ann.code).dice == [1, 2, 3, 4, 5, 6]


def test_a_port_in_use_gets_one_line_and_the_folder_is_left_alone(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = manage(tmp_path, "serve", "--port", str(port))
    assert f"Port {port} is in use" in the_one_line(result)
    assert list(tmp_path.iterdir()) == []


def test_an_address_that_is_not_this_machines_gets_one_line(tmp_path):
    result = manage(tmp_path, "serve", "--host", "192.0.2.1", "--port", "0")
    assert "Cannot listen on 192.0.2.1" in the_one_line(result)


def test_the_port_comes_from_the_environment(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in the_one_line(manage(tmp_path, "serve", PORT=port))


def test_a_game_is_played_over_ipv6(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6.")
    with Server(tmp_path, "--host", "::1") as server, Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.hand(ann, "145555")
        bob.sees("Ann scores 20")
    assert server.announced == f"Midnight is open at http://[::1]:{server.port}/\n"
    assert f"{server.url}/t/{ann.code}" in ann.page.html.values("data-copy")


def test_a_game_is_played_without_the_modules_that_windows_lacks(tmp_path):
    server = Server(tmp_path)
    server.program = ("-c", WITHOUT_UNIX)
    with server, Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.hand(ann, "145555")
        bob.sees("Ann scores 20")
    assert server.log.read_text() == ""


def test_a_port_out_of_range_gets_one_line(tmp_path):
    assert "from 0 to 65535" in the_one_line(manage(tmp_path, "serve", "--port", "70000"))


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    locked = tmp_path / "locked"
    if os.geteuid() == 0:
        # Permissions do not stop root, but nobody can make a folder inside a file.
        locked.touch()
    else:
        locked.mkdir(mode=0o500)
    line = the_one_line(manage(locked / "data", "serve", "--port", "0"))
    assert f"Cannot keep data in {locked / 'data'}" in line


def test_a_database_that_is_not_one_gets_one_line(tmp_path):
    (tmp_path / "midnight.sqlite3").write_text("This is a shopping list. " * 99)
    assert "not a database" in the_one_line(manage(tmp_path, "serve", "--port", "0"))
