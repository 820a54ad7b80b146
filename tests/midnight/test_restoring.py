"""What a restore keeps going and what it never undoes, on this run's kind of database."""

import json
from dataclasses import replace

import pytest

from tables.proof.record import faults, read_record
from tests.support.clubs import gather, join, send
from tests.support.cookies import player_id
from tests.support.crowd import Crowd
from tests.support.devices import (
    DEAD_LINK,
    another_device,
    new_key,
    sign_out_the_other,
    use,
)
from tests.support.server import Server, manage

pytestmark = pytest.mark.slow
AS_A_MODERATOR = """
from uuid import uuid4
from moderation import actions
by = actions.AuditContext("mo", "House rules", uuid4())
"""


@pytest.fixture
def server(tmp_path, new_database):
    with Server(tmp_path / "data", **new_database()) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def crowd(server):
    with Crowd(server) as crowd:
        yield crowd


def run(server, *arguments):
    result = manage(server.data, *map(str, arguments), **server.variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def moderate(server, action, browser, *arguments):
    values = ", ".join(map(repr, (player_id(browser.cookies), *arguments)))
    run(server, "shell", "-c", f"{AS_A_MODERATOR}actions.{action}(by, {values})")


def name_of(browser):
    return browser.get("/").html.field("shown")


def restore(server, file, *tabs):
    said = run(server, "restore", file)
    for tab in tabs:
        tab.until(lambda tab=tab: not tab.connected)
        assert tab.reconnects()
    return said


def play_out(*tabs):
    """With fair dice, keeping every die, until the round is over."""
    while moves := [tab for tab in tabs if tab.catch_up().offers("Roll", "Keep")]:
        (tab,) = moves
        tab.tap("Keep", faces=tab.dice) if tab.dice else tab.tap("Roll")


def play_rounds(*tabs):
    """The one in play, and another. Gives their records."""
    play_out(*tabs)
    for tab in tabs:
        tab.tap("Ready")
    play_out(*tabs)
    return [tabs[0].browser.get(f"/t/{tabs[0].code}/dice/{n}.json").source for n in (1, 2)]


def seeds(text):
    record = json.loads(text)
    return [part["seed"] for part in (record, *record.get("continued", []))]


def test_a_hand_goes_on_with_its_time_however_old_the_backup_is(server, crowd, tmp_path):
    ann, bob = crowd.game("Ann Bob")
    crowd.roll(ann, "145555")
    run(server, "backup", tmp_path / "backup")
    server.skip(7 * 60 * 60)
    ann.sees("closed")
    restore(server, tmp_path / "backup", ann, bob)
    assert ann.dice == [1, 4, 5, 5, 5, 5]
    ann.tap("Keep", faces=[1])
    bob.sees("Ann keeps a 1.")
    assert not server.sql("SELECT 1 FROM tables_event WHERE kind IN ('TimedOut', 'Closed')")


def test_no_seed_that_was_shown_rolls_again_and_the_records_check_out(server, crowd, tmp_path):
    ann, bob = crowd.table("Ann Bob")
    bob.tap("Ready")
    ann.tap("Start")
    next(tab for tab in (ann, bob) if tab.catch_up().offers("Roll")).tap("Roll")
    run(server, "backup", tmp_path / "backup")
    shown = [seed for text in play_rounds(ann, bob) for seed in seeds(text)]
    for _ in range(2):
        restore(server, tmp_path / "backup", ann, bob)
        assert "restored from a backup" in ann.log[-1]
        first, second = play_rounds(ann, bob)
        before_the_backup, *since = seeds(first) + seeds(second)
        assert (before_the_backup, len(since)) == (shown[0], 2)
        assert not set(since) & set(shown)
        shown += since
        for text in first, second:
            assert list(faults(read_record(text.encode()))) == []


def test_what_was_taken_back_stays_so_through_any_run_of_restores(server, crowd, tmp_path):
    run(server, "backup", tmp_path / "before anyone")
    club, ann, bob, zed = gather(crowd, "Ann Bob Zelda")
    _, mal, rude = tabs = crowd.game("Cy Mal Rudolph")
    (pardoned,) = crowd.table("Dee")
    moderate(server, "ban", pardoned.browser, "Dee", None)
    lost_phone, old_key = another_device(crowd, ann), new_key(ann)
    ann.post("/me/record-link", link="make")
    (record,) = ann.get("/me/").html.values("data-share")
    run(server, "backup", tmp_path / "backup")

    sign_out_the_other(ann)
    new_phone, key = another_device(crowd, ann), new_key(ann)
    ann.post("/me/record-link", link="withdraw")
    [(person,)] = server.sql(
        "SELECT id FROM clubs_person WHERE player_id = ?", player_id(bob.cookies)
    )
    assert send(ann, f"{club}/members/{person}/remove") is None
    new_club = ann.post(f"{club}/settings/link").headers["Location"]
    forgotten = replace(zed, cookies=dict(zed.cookies))
    assert zed.post("/me/").status == 302
    moderate(server, "ban", mal.browser, "Mal", None)
    moderate(server, "lift_ban", pardoned.browser, "Dee")
    moderate(server, "reset_name", rude.browser)

    assert "carried over" in restore(server, tmp_path / "backup", tabs[0])
    assert (name_of(new_phone), use(crowd.person(""), key)) == ("Ann", None)
    assert join(crowd.person("Eve"), new_club) is None
    for again in (), ("before anyone", "backup"):
        for name in again:
            restore(server, tmp_path / name)
        assert name_of(replace(lost_phone, cookies=dict(lost_phone.cookies))) != "Ann"
        assert DEAD_LINK in use(crowd.person(""), old_key)
        assert crowd.person("").get(club).status == 404
        assert crowd.person("").get(record.removeprefix(server.url)).status == 404
        assert server.sql("SELECT role FROM clubs_person WHERE id = ?", person) == [("guest",)]
        assert "We hold nothing" in forgotten.get("/me/data/").text
        assert "banned" in mal.browser.post("/", name="Mal", go="friends").text
        assert server.sql("SELECT name FROM moderation_ban") == [("Mal",)]
        stored = str(
            server.sql("SELECT snapshot FROM tables_table UNION SELECT name FROM tables_player")
        )
        assert "Zelda" not in stored
        assert "Rudolph" not in stored
        assert server.audit().returncode == 0


def test_a_player_whom_the_replaced_database_merely_lacks_comes_back(server, crowd, tmp_path):
    ann = crowd.person("Ann")
    ann.post("/name", name="Ann")
    run(server, "backup", tmp_path / "backup")
    assert "1 idle player" in run(server, "prune", "--players", "0")
    restore(server, tmp_path / "backup")
    assert name_of(ann) == "Ann"


def test_with_no_database_to_read_it_says_what_may_have_come_back(server, tmp_path, new_database):
    with Crowd(server) as crowd:
        (ann,) = crowd.table("Ann")
    run(server, "backup", tmp_path / "backup")
    # To this run's kind of database, and to SQLite.
    for number, variables in enumerate((new_database(), {})):
        elsewhere = Server(tmp_path / str(number), **variables)
        if number:
            run(elsewhere, "migrate")  # As a server does that starts before the restore.
        assert "may have come back: devices that were signed out" in restore(
            elsewhere, tmp_path / "backup"
        )
        with elsewhere, Crowd(elsewhere) as crowd:
            assert name_of(replace(ann.browser, url=elsewhere.url)) == "Ann"
            crowd.between_rounds("Bob Cy")
        assert elsewhere.audit().returncode == 0
