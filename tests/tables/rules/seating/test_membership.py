"""Sitting down, asking to join, being kicked, and the table closing."""

import pytest

from tables.rules.hosting import EndGame
from tables.rules.seating.commands import (
    Answer,
    Join,
    Kick,
    Leave,
    SetPrivate,
    UpdateProfile,
    Withdraw,
)
from tables.rules.seating.events import Asked, Closed, Left, PrivacySet, RequestEnded, SatDown
from tests.tables.friends.rules.harness import Pot, between_rounds, started

ELEVEN = "A B C D E F G H I J K"
HOURS = 60 * 60


@pytest.fixture
def asked():
    """Di is asking to join, between rounds."""
    table = between_rounds()
    table.join("Di")
    return table


def test_before_the_start_anyone_sits_down_at_once():
    table = Pot()
    assert table.send("Di", Join("Di", "mint")) == [SatDown(table.who("Di"))]
    assert table.seated == ["Ann", "Bob", "Cy", "Di"]


def test_of_five_who_want_the_twelfth_seat_one_sits():
    table = Pot(ELEVEN)
    table.join("L")
    for name in "MNOP":
        table.refuses(name, Join(name, "mint"), "This table is full")
    assert len(table.seated) == 12


def test_a_full_table_still_knows_its_own_players():
    table = Pot(f"{ELEVEN} L")
    table.ignores("L", Join("L", "mint"))


def test_a_full_table_takes_no_request_and_lets_nobody_in():
    table = started(ELEVEN)
    table.join("M")
    table.let_in("L")
    table.refuses("A", Answer(table.seat_id("M"), let_in=True), "This table is full")
    table.refuses("N", Join("N", "mint"), "This table is full")


def test_a_new_table_is_public():
    assert not Pot().seating.private


def test_the_host_can_make_the_table_private_and_public_again():
    table = Pot()
    for private in (True, False):
        assert table.send("Ann", SetPrivate(private)) == [PrivacySet(private)]
        assert table.seating.private is private
        table.ignores("Ann", SetPrivate(private))


def test_a_private_table_is_open_to_whoever_reaches_it():
    table = Pot()
    table.send("Ann", SetPrivate(True))
    table.join("Di")
    assert "Di" in table.seated


def test_only_the_host_sets_privacy():
    Pot().refuses("Bob", SetPrivate(True), "Only the host")
    between_rounds().refuses("Bob", SetPrivate(True), "Only the host")


@pytest.mark.parametrize("set_up", [started, between_rounds])
def test_after_the_start_a_newcomer_asks(set_up):
    table = set_up()
    assert table.send("Di", Join("Di", "mint")) == [Asked(table.who("Di"))]
    assert (table.seated, table.asking) == (["Ann", "Bob", "Cy"], ["Di"])


def test_asking_twice_is_one_request(asked):
    asked.wait(10)
    asked.ignores("Di", Join("Di", "mint"))


def test_a_newcomer_takes_the_last_place_and_plays_from_the_next_round():
    table = started()
    table.let_in("Di")
    assert (table.seated, table.asking) == (["Ann", "Bob", "Cy", "Di"], [])
    table.score(10, 20, 0)
    assert table.nets == {"Ann": -10, "Bob": 20, "Cy": -10, "Di": 0}
    table.next_round()
    assert table.order == ["Bob", "Cy", "Di", "Ann"]


def test_the_host_can_turn_a_request_down(asked):
    events = asked.send("Ann", Answer(asked.seat_id("Di"), let_in=False))
    assert events == [RequestEnded(asked.who("Di"), "turned down")]
    assert (asked.seated, asked.asking) == (["Ann", "Bob", "Cy"], [])


def test_only_the_host_answers_a_request(asked):
    answer = Answer(asked.seat_id("Di"), let_in=True)
    asked.refuses("Bob", answer, "Only the host")
    asked.refuses("Di", answer, "You have no seat")


@pytest.mark.parametrize("command", [Withdraw(), Leave()])
def test_a_request_can_be_withdrawn(asked, command):
    assert asked.send("Di", command) == [RequestEnded(asked.who("Di"), "left")]
    asked.refuses("Ann", Answer(asked.seat_id("Di"), let_in=True), "no longer open")


def test_a_withdrawal_that_comes_after_the_yes_does_not_unseat(asked):
    asked.send("Ann", Answer(asked.seat_id("Di"), let_in=True))
    asked.refuses("Di", Withdraw(), "no request open")


def test_a_request_lapses_after_five_minutes_and_can_be_made_again(asked):
    asked.wait(299)
    assert asked.asking == ["Di"]
    asked.wait(1)
    assert asked.asking == []
    assert asked.told(RequestEnded) == [RequestEnded(asked.who("Di"), "lapsed")]
    asked.join("Di")
    assert asked.asking == ["Di"]


def test_requests_cannot_pile_up_without_limit():
    table = started()
    table.join(*"ABCDEFGHIJKL")
    table.refuses("M", Join("M", "mint"), "Too many people are asking")


def test_an_asker_can_sit_down_at_once_when_the_game_has_ended(asked):
    asked.send("Ann", EndGame())
    asked.join("Di")
    assert (asked.seated, asked.asking) == (["Ann", "Bob", "Cy", "Di"], [])


@pytest.mark.parametrize("set_up", [Pot, between_rounds])
def test_the_host_can_kick_outside_a_round(set_up):
    table = set_up()
    assert table.send("Ann", Kick(table.seat_id("Bob"))) == [Left(table.who("Bob"), "kicked")]
    assert table.seated == ["Ann", "Cy"]


def test_nobody_is_kicked_in_a_round():
    table = started()
    table.refuses("Ann", Kick(table.seat_id("Bob")), "Wait for the round to end")


def test_only_the_host_kicks_and_only_another_seated_player(asked):
    asked.refuses("Bob", Kick(asked.seat_id("Cy")), "Only the host")
    asked.refuses("Ann", Kick(asked.seat_id("Ann")), "cannot kick yourself")
    asked.refuses("Ann", Kick(asked.seat_id("Di")), "not at the table")
    asked.refuses("Ann", Kick(99), "not at the table")


def test_a_kicked_player_has_to_ask_each_time_even_in_the_waiting_room():
    table = Pot()
    table.send("Ann", Kick(table.seat_id("Bob")))
    table.join("Bob")
    table.ignores("Bob", Join("Bob", "mint"))
    table.send("Bob", Withdraw())
    table.join("Bob")
    assert (table.seated, table.asking) == (["Ann", "Cy"], ["Bob"])


def test_being_let_back_in_wipes_out_a_kick():
    table = Pot()
    table.send("Ann", Kick(table.seat_id("Bob")))
    table.let_in("Bob")
    table.leave("Bob")
    table.join("Bob")
    assert (table.seated, table.seating.absent) == (["Ann", "Cy", "Bob"], {})


def test_leaving_twice_is_refused():
    table = Pot()
    assert table.send("Bob", Leave()) == [Left(table.who("Bob"), "left")]
    table.refuses("Bob", Leave(), "You have no seat")


def test_a_table_closes_when_its_last_player_leaves(asked):
    asked.leave("Ann", "Bob")
    assert not asked.seating.closed
    asked.leave("Cy")
    assert (asked.told(Closed), asked.asking, asked.due_at) == ([Closed()], [], None)
    asked.refuses("Cy", Join("Cy", "mint"), "This table has closed.")


def test_a_table_closes_six_hours_after_its_last_move():
    table = Pot()
    table.wait(5 * HOURS)
    table.ready("Bob")
    table.wait(6 * HOURS - 1)
    assert not table.seating.closed
    table.wait(1)
    assert (table.seating.closed, table.seated, table.due_at) == (True, [], None)


def test_connections_renames_and_repeats_do_not_keep_a_table_open():
    table = Pot()
    table.wait(5 * HOURS)
    table.disconnect("Bob")
    table.join("Bob")
    table.send("Cy", UpdateProfile("Cyril"))
    table.wait(1 * HOURS)
    assert table.seating.closed
