"""Ending a game, its standings, and playing again."""

import pytest

from tables.friends.rules.commands import Propose, Start, Vote
from tables.friends.rules.events import AntesReturned, GameEnded
from tables.rules.hosting import EndGame, Pause, PlayAgain
from tables.rules.moves import Roll
from tables.rules.seating.commands import Ready
from tests.tables.friends.rules.harness import Pot, between_rounds, started


@pytest.fixture
def ended():
    table = between_rounds(ante=25)
    table.ready("Bob")
    table.send("Ann", EndGame())
    return table


def test_only_the_host_ends_the_game_and_only_once_it_has_begun():
    between_rounds().refuses("Bob", EndGame(), "Only the host")
    Pot().refuses("Ann", EndGame(), "no game to end")


@pytest.mark.parametrize(
    ("tie", "scores", "champions"),
    [
        ("push", (10, 20, 0), ["Bob"]),
        ("roll-off", (20, 20, 0, 9, 8), ["Ann"]),
        ("carry-over", (20, 20, 0), []),
    ],
)
def test_a_game_that_is_ended_in_mid_round_ends_after_that_round(tie, scores, champions):
    table = started(tie=tie)
    table.send("Ann", EndGame())
    table.ignores("Ann", EndGame())
    table.score(*scores)
    table.refuses("Bob", Ready(True, table.seating.ready_check), "The game is over")
    table.wait(6)
    assert (table.champions, table.state.pot) == (champions, 0)
    table.start()
    table.score(20, 0, 0)
    assert not table.state.phase.last


def test_a_pause_holds_the_last_result():
    table = started()
    table.send("Ann", EndGame())
    table.score(20, 0, 0)
    table.send("Ann", Pause(True))
    table.wait(100)
    table.send("Ann", Pause(False))
    assert table.due_at == table.now + 6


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
    ended.wait(600)
    assert ended.sitting_out == [], "nobody is waiting while the host reads too"
    ended.send("Ann", PlayAgain())
    ended.wait(60)
    assert ended.sitting_out == ["Cy"]
    ended.send("Cy", PlayAgain())
    assert ended.sitting_out == []


def test_a_host_who_walks_off_from_the_standings_hands_over_once_the_others_are_ready(ended):
    ended.ready("Bob", "Cy")
    ended.wait(60)
    assert (ended.sitting_out, ended.host) == (["Ann"], "Bob")


def test_playing_again_waits_for_the_end():
    between_rounds().refuses("Bob", PlayAgain(), "not over")


def test_an_open_proposal_ends_with_the_game():
    table = between_rounds("Ann Bob")
    table.send("Bob", Propose(25))
    table.send("Ann", EndGame())
    table.refuses("Ann", Vote(25, agree=True), "no longer open")
