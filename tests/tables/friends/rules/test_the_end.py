"""Ending a game, its standings, and playing again."""

import pytest

from tables.friends.rules.commands import Propose, Start, Vote
from tables.friends.rules.events import AntesReturned, GameEnded
from tables.rules.hosting import EndGame, PlayAgain
from tables.rules.moves import Roll
from tests.tables.friends.rules.harness import Pot, between_rounds, started


@pytest.fixture
def ended():
    table = between_rounds(ante=25)
    table.ready("Bob")
    table.send("Ann", EndGame())
    return table


def test_only_the_host_ends_the_game_and_only_between_rounds():
    between_rounds().refuses("Bob", EndGame(), "Only the host")
    started().refuses("Ann", EndGame(), "between rounds")
    Pot().refuses("Ann", EndGame(), "between rounds")


def test_the_standings_list_all_who_played_best_first():
    table = between_rounds()
    table.leave("Bob")
    table.next_round()
    table.score(0, 20)
    table.send("Ann", EndGame())
    standings = table.view("Cy").state.phase.standings
    places = [(place.who.name, place.total) for place in standings.places]
    assert (standings.rounds, places) == (2, [("Ann", 10), ("Cy", 0), ("Bob", -10)])
    assert table.told(GameEnded) == [GameEnded(standings)]


def test_the_end_squares_every_net(ended):
    assert (ended.nets, ended.state.pot) == ({"Ann": 0, "Bob": 0, "Cy": 0}, 0)
    assert ended.told(AntesReturned) == []


def test_the_next_standings_leave_out_a_player_of_the_last_game_only(ended):
    ended.leave("Cy")
    ended.start()
    ended.score(0, 20)
    ended.send("Ann", EndGame())
    assert [place.who.name for place in ended.state.phase.standings.places] == ["Bob", "Ann"]


def test_each_seat_has_the_standings_until_it_plays_again_or_leaves(ended):
    assert ended.state.phase.readers == {1, 2, 3}
    ended.send("Bob", PlayAgain())
    ended.ignores("Bob", PlayAgain())
    ended.leave("Cy")
    ended.join("Di")
    assert ended.state.phase.readers == {ended.seat_id("Ann")}


def test_a_ready_for_the_next_round_is_not_one_for_a_new_game(ended):
    assert ended.readied == []
    ended.refuses("Ann", Start(), "Not everyone is ready")


def test_a_new_game_keeps_the_options_and_starts_afresh(ended):
    ended.start(lows="6 6 1")
    assert (ended.round.number, ended.turn) == (1, "Cy")
    assert ended.nets == {"Ann": -25, "Bob": -25, "Cy": -25}


def test_a_move_from_the_last_game_does_nothing():
    table = started()
    roll = Roll(*table.stamp("Ann"))
    table.score(20, 0, 0)
    table.send("Ann", EndGame())
    table.start()
    table.refuses("Ann", roll, "has moved on")


def test_playing_again_brings_back_a_player_who_lingered_over_the_standings(ended):
    ended.ready("Bob")
    ended.wait(60)
    assert ended.sitting_out == ["Cy"]
    ended.send("Cy", PlayAgain())
    assert ended.sitting_out == []


def test_playing_again_waits_for_the_end():
    between_rounds().refuses("Bob", PlayAgain(), "not over")


def test_an_open_proposal_ends_with_the_game():
    table = between_rounds("Ann Bob")
    table.send("Bob", Propose(25))
    table.send("Ann", EndGame())
    table.refuses("Ann", Vote(25, agree=True), "no longer open")
