"""A short run of `make chaos`, and proof that it would notice a loss."""

from random import Random

import pytest

from tests import chaos
from tests.crowd import Crowd
from tests.scripted import ScriptedTable, seat_tables
from tests.server import Server
from tests.services import eventually


@pytest.mark.parametrize("set_up", chaos.SET_UPS)
def test_no_move_is_lost_or_repeated_and_every_table_goes_on(set_up, needs):
    if set_up == "postgresql":
        needs("initdb")
        needs("redis-server")
    _, faults = chaos.run(set_up, seed=1424, kills=3, tables=4)
    assert faults == []


def test_a_keep_that_is_lost_from_the_database_is_noticed(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        (table,) = seat_tables(crowd, 1, [server.url], Random(1))
        table.start()
        eventually(lambda: any(stamp[0] == "Keep" for stamp in tuple(table.accepted)))
        table.stop()
        assert list(table.faults_against(server)) == []
        server.sql("DELETE FROM tables_event WHERE kind = 'Kept'")
        *misremembered, miscounted = table.faults_against(server)
    assert "keep" in misremembered[0]
    assert miscounted.startswith("it has 0 keeps")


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
