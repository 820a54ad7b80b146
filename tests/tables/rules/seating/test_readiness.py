"""Being ready, and sitting out for keeping the others waiting."""

from tables.friends.rules.commands import SetOptions
from tables.rules.seating.commands import ComeBack, Ready
from tables.rules.seating.events import CameBack, SatOut
from tests.tables.friends.rules.harness import Pot, between_rounds, started


def test_ready_can_be_repeated_and_taken_back():
    table = between_rounds()
    table.ready("Bob")
    table.ignores("Bob", Ready(True, table.seating.ready_check))
    assert table.readied == ["Bob"]
    table.send("Bob", Ready(False, table.seating.ready_check))
    assert table.readied == []


def test_ready_is_refused_in_a_round():
    table = started()
    table.refuses("Bob", Ready(True, table.seating.ready_check), "already begun")


def test_a_ready_from_before_the_last_round_is_stale():
    table = between_rounds()
    ready = Ready(True, table.seating.ready_check)
    table.next_round()
    table.score(20, 0, 0)
    table.refuses("Bob", ready, "has just changed")


def test_the_last_to_be_ready_sits_out_a_minute_after_the_others():
    table = between_rounds()
    table.ready("Ann")
    table.wait(40)
    table.ready("Bob")
    table.wait(59)
    assert (table.sitting_out, table.in_round) == ([], False)
    table.wait(1)
    assert table.told(SatOut) == [SatOut(table.who("Cy"))]
    assert (table.sitting_out, table.turn, table.order) == (["Cy"], "Ann", ["Ann", "Bob"])


def test_no_clock_runs_while_two_connected_players_are_not_ready():
    table = between_rounds()
    table.ready("Ann")
    table.wait(600)
    assert (table.sitting_out, table.in_round) == ([], False)


def test_the_clock_stops_when_another_player_takes_ready_back():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.wait(59)
    table.send("Bob", Ready(False, table.seating.ready_check))
    table.wait(600)
    assert table.sitting_out == []


def test_reloading_does_not_buy_more_time():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.wait(59)
    table.disconnect("Cy")
    table.connect("Cy")
    table.wait(1)
    assert table.sitting_out == ["Cy"]


def test_the_others_play_on_a_minute_after_browsers_close_between_rounds():
    table = between_rounds("Ann Bob Cy Di")
    table.go_offline("Ann", "Di")
    table.ready("Bob", "Cy")
    table.wait(60)
    assert (table.turn, table.order, table.sitting_out) == ("Bob", ["Bob", "Cy"], ["Ann", "Di"])


def test_a_player_sits_out_in_the_waiting_room_too():
    table = Pot()
    table.ready("Bob")
    table.wait(59)
    assert table.sitting_out == []
    table.wait(1)
    table.start()
    assert (table.order, table.sitting_out) == (["Ann", "Bob"], ["Cy"])


def test_new_options_give_a_slow_player_a_new_minute():
    table = Pot("Ann Bob")
    table.wait(59)
    table.send("Ann", SetOptions(ante=20))
    table.wait(59)
    assert table.sitting_out == []


def test_a_player_who_sits_out_pays_no_ante_and_holds_up_nothing():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.wait(60)
    table.score(20, 0)
    table.ready("Ann", "Bob")
    assert (table.round.number, table.state.pot, table.nets["Cy"]) == (3, 20, -10)


def test_a_player_sits_out_until_they_say_they_are_back():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.wait(60)
    table.score(20, 0)
    table.refuses("Cy", Ready(True, table.seating.ready_check), "You are sitting out")
    assert table.send("Cy", ComeBack()) == [CameBack(table.who("Cy"))]
    table.ignores("Cy", ComeBack())
    table.ready("Ann", "Bob")
    assert not table.in_round
    table.ready("Cy")
    assert table.order == ["Ann", "Bob", "Cy"]


def test_with_one_player_left_playing_the_table_waits():
    table = between_rounds("Ann Bob")
    table.ready("Ann")
    table.wait(600)
    assert (table.sitting_out, table.in_round, table.state.pot) == (["Bob"], False, 0)
    table.send("Bob", ComeBack())
    table.ready("Bob")
    assert table.in_round


def test_a_player_alone_keeps_nobody_waiting():
    table = between_rounds("Ann Bob")
    table.leave("Bob")
    table.wait(600)
    assert table.sitting_out == []
