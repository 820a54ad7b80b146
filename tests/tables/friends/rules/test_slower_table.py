"""A longer away clock, and the pause."""

import pytest

from tables.friends.rules.commands import Propose, SetOptions, Vote
from tables.friends.rules.events import Paused
from tables.friends.rules.proposals import open_proposal
from tables.rules.hosting import EndGame, Pause
from tables.rules.moves import Roll
from tables.rules.seating.commands import Ready
from tests.tables.friends.rules.harness import Pot, between_rounds, started

AN_HOUR = 60 * 60


def slow_table(minutes, race=False):
    table = Pot()
    table.send("Ann", SetOptions(race=race))
    table.send("Ann", SetOptions(away_minutes=minutes))
    return table


def take_a_break(table):
    table.send("Ann", Pause(True))
    table.wait(AN_HOUR)
    table.send("Ann", Pause(False))


def assert_fires_in(seconds, table, has_fired):
    table.wait(seconds - 1)
    assert not has_fired()
    table.wait(1)
    assert has_fired()


@pytest.mark.parametrize("race", [False, True])
@pytest.mark.parametrize("minutes", [1, 2, 5])
def test_a_turn_lasts_as_long_as_the_host_chose(minutes, race):
    table = slow_table(minutes, race)
    table.start()
    assert_fires_in(60 * minutes, table, lambda: table.sitting_out == ["Ann"])


def test_so_does_the_wait_for_a_ready():
    table = slow_table(5)
    table.ready("Bob")
    assert_fires_in(300, table, lambda: table.sitting_out == ["Cy"])


@pytest.mark.parametrize("minutes", [0, 3, -1, 60])
def test_no_other_length_is_allowed(minutes):
    Pot().refuses("Ann", SetOptions(away_minutes=minutes), "1, 2 or 5 minutes")


def test_only_the_host_sets_it_and_only_in_the_waiting_room():
    Pot().refuses("Bob", SetOptions(away_minutes=2), "Only the host")
    between_rounds().refuses("Ann", SetOptions(away_minutes=2), "already started")


def test_a_new_away_clock_clears_every_ready():
    table = Pot()
    table.ready("Bob")
    table.ignores("Ann", SetOptions(away_minutes=1))
    table.send("Ann", SetOptions(away_minutes=2))
    assert table.readied == []


def test_only_the_host_pauses_and_only_once_there_is_a_game():
    started().refuses("Bob", Pause(True), "Only the host")
    Pot().refuses("Ann", Pause(True), "no game to pause")


def test_everyone_sees_a_pause_and_a_second_tap_does_nothing():
    table = started()
    assert table.send("Ann", Pause(True)) == [Paused(table.who("Ann"), True)]
    assert table.view("Cy").state.seating.paused
    table.ignores("Ann", Pause(True))


def test_nobody_plays_in_a_pause():
    table = started()
    table.send("Ann", Pause(True))
    for command in (Roll(*table.stamp("Ann")), Ready(True, 0), Propose(20), Vote(20, True)):
        table.refuses("Ann", command, "paused")


@pytest.mark.parametrize("race", [False, True])
def test_a_turn_goes_on_with_the_time_that_it_had_left(race):
    table = started(race=race)
    table.wait(45)
    take_a_break(table)
    assert_fires_in(15, table, lambda: table.sitting_out == ["Ann"])


def test_the_ready_clock_stops():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.wait(20)
    take_a_break(table)
    assert_fires_in(40, table, lambda: table.sitting_out == ["Cy"])


def test_a_proposals_clock_stops():
    table = between_rounds()
    table.send("Bob", Propose(20))
    table.wait(50)
    take_a_break(table)
    assert_fires_in(10, table, lambda: open_proposal(table.state) is None)


def test_a_requests_clock_stops():
    table = between_rounds()
    table.join("Di")
    table.wait(100)
    take_a_break(table)
    assert_fires_in(200, table, lambda: table.asking == [])


def test_a_turn_that_arrives_in_a_pause_gets_one_whole_clock():
    table = started()
    table.send("Ann", Pause(True))
    table.wait(AN_HOUR)
    table.leave("Ann")
    table.wait(AN_HOUR)
    table.send("Bob", Pause(False))
    assert_fires_in(60, table, lambda: table.sitting_out == ["Bob"])


def test_no_round_begins_in_a_pause():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.send("Ann", Pause(True))
    table.leave("Cy")
    assert not table.in_round
    table.send("Ann", Pause(False))
    assert table.in_round


def test_when_the_host_vanishes_in_a_pause_the_new_host_can_resume():
    table = started()
    table.send("Ann", Pause(True))
    table.disconnect("Ann")
    table.wait(60)
    table.send("Bob", Pause(False))
    assert (table.seating.paused, table.turn) == (False, "Ann")


def test_a_table_left_paused_still_closes_after_six_hours():
    table = started()
    table.send("Ann", Pause(True))
    assert_fires_in(6 * AN_HOUR, table, lambda: table.seating.closed)
    assert set(table.nets.values()) == {0}


def test_ending_the_game_ends_the_pause():
    table = between_rounds()
    table.send("Ann", Pause(True))
    table.send("Ann", EndGame())
    assert not table.seating.paused
