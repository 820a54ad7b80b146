"""A short run of `make chaos`, and proof that it would notice a loss."""

from random import Random

import pytest

from tables.storage.attempts import NOT_SAVED
from tests.support import chaos, clubs
from tests.support.crowd import Crowd
from tests.support.depth import EXHAUSTIVE, sampled
from tests.support.scripted import ClubTable, ScriptedTable, seat_tables
from tests.support.server import Server
from tests.support.services import eventually


@pytest.mark.parametrize("set_up", sampled(["sqlite"], ["postgresql"]))
def test_no_move_is_lost_or_repeated_and_every_table_goes_on(set_up, needs, monkeypatch):
    monkeypatch.setattr(chaos, "HUNG_FOR", (5, 5))
    if set_up == "postgresql":
        needs("initdb")
        needs("redis-server")
    _, faults = chaos.run(
        set_up, seed=1424, kills=3 if EXHAUSTIVE else 1, tables=5, hangs=1, restores=1
    )
    assert faults == []


def test_a_keep_that_is_lost_from_the_database_is_noticed(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        (table,) = seat_tables(crowd, 1, [server.url], Random(1))
        table.start()
        eventually(lambda: any(stamp[0] == "Keep" for stamp in tuple(table.accepted)))
        table.stop()
        assert list(table.faults_against(server)) == []
        server.sql("DELETE FROM tables_event WHERE kind = 'Kept'")
        misremembered, *others = table.faults_against(server)
    assert "keep" in misremembered
    assert any(fault.startswith("it has 0 keeps") for fault in others)


@pytest.mark.exhaustive
def test_a_game_that_is_lost_from_its_season_is_noticed(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        club, *members = clubs.gather(crowd, "Ann Bob")
        table = ClubTable([clubs.sit(it, club) for it in members], [server.url], Random(1))
        table.start()
        eventually(lambda: server.sql("SELECT 1 FROM clubs_game"), chaos.MOVES_ON_WITHIN)
        table.stop()
        assert list(table.faults_against(server)) == []
        server.sql("DELETE FROM clubs_placing")
        (fault,) = table.faults_against(server)
    assert fault.endswith("its club's season has []")


def test_a_move_that_is_made_though_it_was_refused_is_noticed(tmp_path, monkeypatch):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        ann, _ = tabs = crowd.game("Ann Bob")
        table, roll, send = (
            ScriptedTable(tabs, [server.url], Random(1)),
            ann.command("Roll"),
            ann.send,
        )
        monkeypatch.setattr(ann, "send", lambda move: send(move) or NOT_SAVED)
        table._send(ann, roll)
        faults = list(table.faults_against(server))
    assert faults == ["it has 1 rolls, but its players made from 0 to 0"]


def test_a_perfect_roll_that_keeps_itself_is_not_taken_for_a_repeat(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        (ann,) = crowd.table("Ann", "dealer")
        crowd.roll(ann, "146666")
        assert server.sql("SELECT 1 FROM tables_event WHERE kind = 'Kept'")
        assert list(ScriptedTable([ann], [server.url], Random(1)).faults_against(server)) == []


@pytest.mark.parametrize("after", ["FROM tables_table", "FROM tables_event"])
def test_a_move_made_during_the_check_is_not_taken_for_a_loss(tmp_path, monkeypatch, after):
    """The dealer plays on by the clock when the scripts have stopped."""
    with Server(tmp_path) as server, Crowd(server) as crowd:
        (ann,), read = crowd.table("Ann"), server.sql

        def read_and_move(query, *values):
            found = read(query, *values)
            if after in query:
                crowd.person("Bob").join(ann.code)
                ann.sees("Bob sits down")
            return found

        monkeypatch.setattr(server, "sql", read_and_move)
        assert list(ScriptedTable([ann], [server.url], Random(1)).faults_against(server)) == []
        ann.sees("Bob sits down")
