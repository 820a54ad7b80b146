"""The other ways to reach the stores: PgBouncer in transaction mode, and Redis's Unix socket."""

from urllib.parse import urlsplit

import psycopg
import pytest

from tests.support import services
from tests.support.client import Browser
from tests.support.crowd import Crowd, at_once
from tests.support.server import FirstRun, Server, manage


@pytest.fixture
def pgbouncer(needs, postgresql, variables):
    needs("pgbouncer")
    with services.PgBouncer(postgresql) as running:
        direct = variables["DATABASE_URL"]
        yield variables | {
            "DATABASE_URL": direct.replace(f":{postgresql.port}", f":{running.port}")
        }


def play_on_two_processes(folder, variables):
    one, other = FirstRun(folder, **variables), FirstRun(folder, **variables)
    try:
        at_once(one.start, other.start)
        with Crowd(one, other.url) as crowd:
            ann, bob = crowd.game("Ann Bob")
            # A reaction is only ever relayed, and is not there for a heartbeat to find.
            bob.tap("React", emoji="🔥")
            ann.until(lambda: any("🔥" in message.get("cues", "") for message in ann.messages))
            crowd.hand(ann, "145555")
            crowd.hand(bob, "146666")
            ann.sees("Bob takes the pot")
            for path in ("/health", "/find/", "/me/", f"/t/{ann.code}"):
                assert bob.browser.get(path).status == 200
            assert ann.browser.start_table("dealer").offers("Roll")
            assert bob.browser.get("/t/AAAAAA").status == 404
    finally:
        one.kill()
        other.kill()
    assert one.log.read_text() == ""
    assert one.audit().returncode == 0


def test_two_processes_migrate_and_play_through_pgbouncer(tmp_path, pgbouncer):
    play_on_two_processes(tmp_path, pgbouncer)
    pruned = manage(tmp_path, "prune", "--tables", "0", "--players", "0", **pgbouncer)
    assert pruned.returncode == 0, pruned.stderr
    with psycopg.connect(pgbouncer["DATABASE_URL"]) as database:
        timeout = database.execute("SHOW idle_in_transaction_session_timeout").fetchone()
        assert timeout == ("10s",)
        assert database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").rowcount == 0


def test_an_operators_own_timeout_is_left_alone(tmp_path, variables):
    url, setting = variables["DATABASE_URL"], "idle_in_transaction_session_timeout"
    with psycopg.connect(url) as database:
        database.execute(f"ALTER DATABASE {urlsplit(url).path[1:]} SET {setting} = '1min'")
    assert manage(tmp_path, "migrate", **variables).returncode == 0
    with psycopg.connect(url) as database:
        assert database.execute(f"SHOW {setting}").fetchone() == ("1min",)


def test_two_processes_play_through_a_unix_socket(tmp_path, variables, redis):
    play_on_two_processes(tmp_path, variables | {"REDIS_URL": redis.unix_url})


def test_a_burst_of_pages_is_all_served_by_a_healthy_database(tmp_path, variables, monkeypatch):
    monkeypatch.setattr("tests.support.client.PATIENCE", 60)
    with Server(tmp_path, **variables) as server:
        visits = [lambda: Browser(server.url, "Ann").get("/").status] * 400
        assert at_once(*visits) == [200] * 400
    assert server.log.read_text() == ""


def test_a_data_folder_that_cannot_be_written_gets_one_line(tmp_path, variables):
    (tmp_path / "a file").touch()
    done = manage(tmp_path / "a file" / "data", "serve", "--port", "0", **variables)
    (line,) = done.stderr.splitlines()
    assert "set MIDNIGHT_DATA" in line
