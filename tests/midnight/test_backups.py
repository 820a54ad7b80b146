"""`backup` and `restore`, beside a real server."""

import shutil
import sqlite3
import stat
from contextlib import closing
from random import Random

import pytest

from midnight import data
from tests.support.crowd import Crowd
from tests.support.scripted import seat_tables
from tests.support.server import Server, manage
from tests.support.services import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server
    assert server.log.read_text() == ""


def succeeds(folder, *arguments):
    result = manage(folder, *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files(folder):
    return {file: file.read_bytes() for file in folder.iterdir() if file.name != "static"}


def versions(server):
    return dict(server.sql("SELECT code, version FROM tables_table"))


def test_a_backup_taken_under_load_is_restored_audited_and_played_on(tmp_path_factory, tmp_path):
    file, elsewhere = tmp_path / "backup", tmp_path / "another machine"
    # A server of its own, because its dealers play on and would take another test's scripted dice.
    with Server(tmp_path_factory.mktemp("busy")) as server, Crowd(server) as crowd:
        tables = seat_tables(crowd, 6, [server.url], Random(6))
        for table in tables:
            table.start()
        try:
            eventually(lambda: all(len(table.accepted) > 2 for table in tables))
            before = versions(server)
            succeeds(server.data, "backup", str(file))
        finally:
            for table in tables:
                table.stop()
        assert [fault for table in tables for fault in table.faults_against(server)] == []
    assert server.log.read_text() == ""
    assert (list(tmp_path.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)

    succeeds(elsewhere, "restore", str(file))
    assert "every chip adds up" in succeeds(elsewhere, "audit")
    with Server(elsewhere) as restored:
        assert all(before[code] <= version for code, version in versions(restored).items())
        assert versions(restored) != before
        ann = tables[0].tabs[0]
        ann.browser.url = restored.url
        tab = ann.browser.open(ann.code)
        assert "Round" in tab.html.text
        tab.leave()
        tab.sees("Ask to join")
        tab.close()


def test_a_restore_while_serving_takes_open_pages_back_and_keeps_what_it_replaced(server, tmp_path):
    with Crowd(server) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.roll(ann, "145555")
        succeeds(server.data, "backup", str(tmp_path))
        ann.tap("Keep", faces=ann.dice)
        (later,) = crowd.table("Cy")
        assert "before-restore" in succeeds(server.data, "restore", str(*tmp_path.iterdir()))
        for tab in (ann, bob, later):
            tab.until(lambda tab=tab: not tab.connected)
        assert later.browser.get(f"/t/{later.code}").status == 404
        assert ann.reconnects()
        assert bob.reconnects()
        assert ann.dice == [1, 4, 5, 5, 5, 5]
        ann.tap("Keep", faces=[1])
        bob.sees("Ann keeps a 1.")
    assert server.audit().returncode == 0
    with closing(sqlite3.connect(*server.data.glob("before-restore-*.sqlite3"))) as kept:
        assert (later.code,) in kept.execute("SELECT code FROM tables_table").fetchall()


def test_a_folder_that_is_not_there_yet_is_made_and_takes_backup_after_backup(server, tmp_path):
    folder = tmp_path / "backups" / "midnight"
    for _ in range(2):
        succeeds(server.data, "backup", f"{folder}/")
    assert len(list(folder.glob("midnight-*.sqlite3"))) == 2


def test_a_ruined_database_can_be_restored_over(server, tmp_path):
    succeeds(server.data, "backup", str(tmp_path / "backup"))
    (tmp_path / "midnight.sqlite3").write_text("Ruined. " * 999)
    succeeds(tmp_path, "restore", str(tmp_path / "backup"))
    succeeds(tmp_path, "audit")
    assert next(tmp_path.glob("before-restore-*")).read_text().startswith("Ruined")


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    with Crowd(server) as crowd:
        crowd.between_rounds("Ann Bob")
    succeeds(server.data, "backup", str(file := tmp_path_factory.mktemp("backups") / "backup"))
    return file


def spoiled(backup, folder, damage):
    with closing(sqlite3.connect(file := shutil.copy(backup, folder / "spoiled"))) as database:
        database.executescript(damage)
    return str(file)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("DROP TABLE tables_seat", "lacks the table tables_seat"),
        ("DROP TABLE django_session", "lacks the table django_session"),
        ("ALTER TABLE tables_player RENAME name TO x", "lacks the column tables_player.name"),
        ("DROP TABLE django_migrations", "no such table: django_migrations"),
        ("DELETE FROM django_migrations", "cannot be migrated"),
        ("DELETE FROM django_migrations WHERE app = 'tables'", "cannot be migrated"),
        ("UPDATE tables_table SET format = format + 1", "Upgrade first"),
        ("DELETE FROM tables_transfer", "--despite-audit"),
    ],
)
def test_a_backup_that_would_not_serve_is_refused_and_nothing_is_touched(
    backup, tmp_path, damage, reason
):
    shutil.copy(backup, tmp_path / "midnight.sqlite3")
    data.prepare(tmp_path)
    file = spoiled(backup, tmp_path, damage)
    before = files(tmp_path)
    result = manage(tmp_path, "restore", file)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, reason in line) == (1, True), line
    assert files(tmp_path) == before


def test_a_backup_that_fails_its_audit_can_be_insisted_on(backup, tmp_path):
    file = spoiled(backup, tmp_path, "DELETE FROM tables_transfer")
    succeeds(tmp_path, "restore", file, "--despite-audit")
    assert "its transfers come to 0" in manage(tmp_path, "audit").stdout


def test_a_backup_from_before_a_migration_is_brought_up_to_date(backup, tmp_path):
    old = tmp_path / "old"
    succeeds(old, "restore", str(backup))
    succeeds(old, "migrate", "sessions", "zero")
    succeeds(tmp_path, "restore", str(old / "midnight.sqlite3"))
    succeeds(tmp_path, "migrate", "--check")


def test_what_cannot_be_done_gets_one_line_and_changes_nothing(server, tmp_path):
    succeeds(server.data, "backup", str(tmp_path / "whole"))
    newer = shutil.copy(tmp_path / "whole", tmp_path / "newer")
    (tmp_path / "cut short").write_bytes(newer.read_bytes()[:-8192])
    (tmp_path / "text").write_text("A shopping list. " * 99)
    (tmp_path / "empty").touch()
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute("UPDATE django_migrations SET name = '0099_later' WHERE app = 'tables'")
    shutil.copy(tmp_path / "whole", tmp_path / "midnight.sqlite3")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for command, name, reason in (
        ("backup", "text", "exists already"),
        ("backup", "no/folder", "No such file"),
        ("restore", "missing", "no file"),
        ("restore", "text", "not a database"),
        ("restore", "empty", "not a database"),
        ("restore", "cut short", "malformed"),
        ("restore", "newer", "later version"),
    ):
        result = manage(tmp_path, command, str(tmp_path / name))
        (line,) = result.stderr.splitlines()
        assert (result.returncode, reason in line) == (1, True), line
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
