"""One phone: named players, one browser, and no clocks."""

from typing import get_args

import pytest

from tables.friends.rules.commands import NextRound, Propose, Start
from tables.friends.rules.one_phone import last_names
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, PlayAgain
from tables.rules.moves import Roll
from tables.rules.seating.commands import AddPlayer, Join, Kick, NamePlayer, Ready, UpdateProfile
from tests.tables.friends.rules.harness import Phone, between_rounds, started

A_YEAR = 365 * 24 * 60 * 60


def test_a_game_needs_two_players():
    Phone("Ann").refuses("Ann", Start(), "two players")


def test_twelve_can_play_and_a_thirteenth_cannot():
    table = started(" ".join("ABCDEFGHIJKL"), Phone)
    table.score(20, *[0] * 11)
    assert table.nets["A"] == 110
    table.refuses("A", AddPlayer("M"), "full")


def test_players_without_a_name_are_numbered():
    table = Phone("Ann")
    table.join("Player 3", None, None)
    assert table.seated == ["Ann", "Player 3", "Player 4", "Player 5"]


def test_two_players_of_one_name_are_told_apart():
    assert Phone("Sam Sam").seated == ["Sam", "Sam (2)"]


@pytest.mark.parametrize("command", [AddPlayer, lambda name: NamePlayer(2, name)])
@pytest.mark.parametrize("name", ["", "   ", "x" * 21, "\u200b"])
def test_a_bad_name_is_refused(command, name):
    Phone().refuses("Ann", command(name), "name")


def test_a_player_can_be_renamed_but_a_bot_cannot():
    table = Phone("Ann Bob")
    table.send("Ann", AddBot("sharp"))
    table.send("Ann", NamePlayer(2, " Bobby "))
    assert table.seated == ["Ann", "Bobby"]
    table.refuses("Ann", NamePlayer(3, "Cy"), "keeps its name")


def test_renaming_the_phones_owner_elsewhere_leaves_its_players_alone():
    Phone().ignores("Ann", UpdateProfile("Annabel", "sky"))


def test_no_other_browser_can_sit_down_play_or_find_it():
    table = started(kind=Phone)
    table.refuses("Zed", Join("Zed", "sky"), "only to the browser that began it")
    table.refuses("Zed", Roll(*table.stamp("Ann")), "no seat")
    assert not table.seating.listed
    assert not table.view("Zed").seated


def test_the_pot_game_is_played_by_the_same_rules():
    table = started(kind=Phone, ante=25, variant=Variant.ONE_TWO, tops_or_bottoms=True)
    table.score(20)
    assert table.play("123333/1233").cooked
    table.play("126663/12666 ?4/bottom")
    assert table.nets == {"Ann": -25, "Bob": -25, "Cy": 50}
    table.next_round()
    assert table.order == ["Cy", "Ann", "Bob"]


def test_a_move_for_a_player_whose_turn_it_is_not_is_stale():
    table = started(kind=Phone)
    table.refuses("Bob", Roll(*table.stamp("Bob")), "moved on")


@pytest.mark.parametrize(
    "reach", [Phone, lambda: started(kind=Phone), lambda: between_rounds(kind=Phone)]
)
def test_no_clock_runs_even_with_the_browser_closed(reach):
    table = reach()
    table.disconnect("Ann")
    before = table.state
    table.wait(A_YEAR)
    assert (table.state, table.due_at) == (before, None)


def test_there_is_no_ready():
    assert Ready not in get_args(Phone.game.commands)


def test_the_next_round_waits_for_a_tap_and_a_second_tap_does_nothing():
    table = between_rounds(kind=Phone)
    tap = NextRound(table.state.round_id)
    assert not table.in_round
    table.send("Ann", tap)
    table.refuses("Ann", tap, "moved on")
    table.score(20, 0, 0)
    table.refuses("Ann", tap, "moved on")


def test_players_are_added_and_removed_between_rounds_but_not_in_one():
    table = between_rounds(kind=Phone)
    table.join("Di")
    table.send("Ann", Kick(table.seat_id("Bob")))
    table.next_round()
    assert table.order == ["Ann", "Cy", "Di"]
    table.refuses("Ann", AddPlayer("Ed"), "Wait for the round to end")
    table.refuses("Ann", Kick(table.seat_id("Cy")), "Wait for the round to end")


def test_the_first_player_can_be_removed_like_any_other_but_not_the_last():
    table = between_rounds("Ann Bob", Phone)
    table.send("Ann", Kick(table.seat_id("Ann")))
    table.refuses("Bob", NextRound(table.state.round_id), "two players")
    table.refuses("Bob", Kick(table.seat_id("Bob")), "cannot kick yourself")


def test_a_player_who_is_added_again_has_the_same_net():
    table = between_rounds(kind=Phone)
    table.send("Ann", Kick(table.seat_id("Bob")))
    table.join("bob")
    assert table.nets == {"Ann": 20, "bob": -10, "Cy": -10}


def test_the_ante_changes_between_rounds_without_a_vote():
    table = between_rounds(kind=Phone)
    table.send("Ann", Propose(30))
    table.next_round()
    assert table.state.pot == 90


def test_one_tap_on_play_again_is_for_everybody():
    table = between_rounds(kind=Phone)
    table.send("Ann", EndGame())
    table.send("Ann", PlayAgain())
    assert not table.state.phase.readers


def test_leaving_closes_the_game_and_gives_the_antes_back():
    table = started(kind=Phone)
    table.leave("Ann")
    assert table.seating.closed
    assert set(table.nets.values()) == {0}


def test_the_names_remembered_are_those_of_the_people_who_were_still_playing():
    table = Phone("Ann Bob Cy")
    table.send("Ann", AddBot("casual"))
    table.send("Ann", Kick(table.seat_id("Bob")))
    table.leave("Ann")
    assert last_names(table.state) == ["Ann", "Cy"]
