"""With no settings, a SQLite database reaches the disk, is left whole, and is backed up."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from django.db import connection

from midnight.upkeep import automatic_backups
from tests.support.client import Browser
from tests.support.crowd import Crowd
from tests.support.server import FirstRun, Server, manage
from tests.support.services import eventually

DAY = 24 * 60 * 60


def health(server):
    response = Browser(server.url, "A monitor").get("/health")
    return response.status, json.loads(response.source)


def names_in(file):
    with closing(sqlite3.connect(file)) as database:
        return [name for (name,) in database.execute("SELECT name FROM tables_player")]


def grow_older(folder, days):
    for file in folder.iterdir():
        os.utime(file, (then := file.stat().st_mtime - days * DAY, then))


def test_a_commit_waits_for_the_disk(db):
    with connection.cursor() as cursor:
        full = 2
        assert cursor.execute("PRAGMA synchronous").fetchone() == (full,)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=str)
def test_after_a_clean_stop_the_two_files_are_everything(tmp_path, stop):
    with Server(tmp_path / "data") as server, Crowd(server) as crowd:
        ann, _ = crowd.game("Ann Bob")
        crowd.roll(ann, "145555")
        server.process.send_signal(stop)
        assert server.process.wait() == 0
    copy = FirstRun(tmp_path / "copy")
    for name in "midnight.sqlite3", "secret-key":
        shutil.copy(server.data / name, copy.data)
    with copy, closing(replace(ann.browser, url=copy.url).open(ann.code)) as tab:
        assert tab.dice == [1, 4, 5, 5, 5, 5]
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_a_server_makes_the_days_backup_and_one_before_it_migrates(tmp_path):
    folder = tmp_path / "backups"
    with Server(tmp_path) as server, Crowd(server) as crowd:
        eventually(lambda: list(folder.glob("daily-*")))
        crowd.table("Ann")
    assert manage(tmp_path, "migrate", "sessions", "zero").returncode == 0
    shutil.rmtree(folder)
    with Server(tmp_path):
        eventually(lambda: list(folder.glob("daily-*")))
    (before,), (daily,) = folder.glob("before-migrating-*"), folder.glob("daily-*")
    assert names_in(before) == names_in(daily) == ["Ann"]
    assert b"django_session" not in before.read_bytes()


def test_one_is_made_a_day_and_seven_are_kept_however_long_the_site_was_off(
    transactional_db, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    folder = automatic_backups.folder()
    automatic_backups.before_migrating(20)
    automatic_backups.before_migrating(20)
    (folder / "mine.sqlite3").touch()
    counts = []
    grow_older(folder, 1)
    for days in *[1.01] * 8, 30, 1.01:
        automatic_backups.make_if_due()
        automatic_backups.make_if_due()
        counts.append(len(list(folder.iterdir())))
        grow_older(folder, days)
    assert counts == [3, 4, 5, 6, 7, 8, 8, 8, 8, 8]
    assert (folder / "mine.sqlite3").exists()


@pytest.mark.slow
def test_a_backup_that_is_copied_into_place_by_hand_gets_new_dice(tmp_path):
    with Server(tmp_path / "data") as server, Crowd(server) as crowd:
        crowd.game("Ann Bob")
        copy = FirstRun(tmp_path / "copy")
        assert manage(server.data, "backup", str(copy.data / "midnight.sqlite3")).returncode == 0
    secrets = []
    for site in server, copy, copy:
        with site:
            secrets += site.sql("SELECT secret FROM tables_table")
    assert secrets[0] != secrets[1] == secrets[2]
    assert copy.log.read_text().count("may have come back") == 1


@pytest.mark.slow
def test_a_file_that_is_written_over_is_down_in_words_until_it_is_restored(tmp_path):
    with Server(tmp_path / "data") as server, Crowd(server) as crowd:
        ann, _ = crowd.game("Ann Bob")
        crowd.roll(ann, "145555")
        keep, file = ann.command("Keep", faces=[1]), server.data / "midnight.sqlite3"
        assert manage(server.data, "backup").returncode == 0
        server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        assert health(server) == (200, {"database": "ok"})

        with file.open("r+b") as written_over:
            written_over.seek(4096)
            written_over.write(b"Ruined. " * 20_000)
        eventually(lambda: health(server)[0] == 503)
        assert health(server)[1] == {"database": "down", "cause": "its file is damaged"}
        page = ann.browser.get("/")
        assert (page.status, "must restore a backup" in page.text) == (503, True)
        assert "cannot be saved" in ann.send(keep)
        server.kill()

        good = sorted(server.data.glob("backups/*"))
        assert manage(server.data, "backup").returncode == 1
        assert sorted(server.data.glob("backups/*")) == good
        refusal = manage(server.data, "serve", "--port", "0").stderr
        assert "is damaged" in refusal
        assert manage(server.data, "restore", refusal.split()[-1]).returncode == 0
        server.start()
        assert ann.reconnects()
        assert ann.send(keep) is None


@pytest.mark.slow
def test_an_emptied_file_beside_a_backup_is_not_taken_for_a_new_site(tmp_path):
    for command in "migrate", "backup":
        assert manage(tmp_path, command).returncode == 0
    (tmp_path / "midnight.sqlite3").write_bytes(b"")
    refusal = manage(tmp_path, "migrate").stderr
    assert "is damaged (it is empty)" in refusal
    assert manage(tmp_path, "restore", refusal.split()[-1]).returncode == 0
    assert manage(tmp_path, "migrate").returncode == 0
