"""The clock on a player's turn."""

from tables.friends.rules.events import TimedOut
from tables.rules.moves import Keep, Roll
from tables.rules.seating.commands import ComeBack, React, Tick
from tests.tables.friends.rules.harness import between_rounds, started
from tests.tables.rules.harness import faces


def test_a_minute_without_a_move_loses_the_hand_and_the_round_goes_on():
    table = started()
    table.wait(59)
    assert table.turn == "Ann"
    table.wait(1)
    assert table.told(TimedOut) == [TimedOut(table.who("Ann"))]
    assert (table.turn, table.sitting_out) == ("Bob", ["Ann"])
    assert table.seated == ["Ann", "Bob", "Cy"]


def test_a_lost_hand_has_no_score_and_its_ante_goes_to_the_winner():
    table = started()
    table.play("146666")
    table.wait(60)
    table.score(4, 0)
    assert table.nets == {"Ann": -10, "Bob": 20, "Cy": -10}


def test_a_push_gives_an_away_player_their_ante_back_like_any_loser():
    table = started()
    table.wait(60)
    table.score(20, 20)
    assert table.nets == {"Ann": 0, "Bob": 0, "Cy": 0}


def test_the_other_of_two_players_still_has_to_play():
    table = started("Ann Bob")
    table.wait(60)
    assert table.turn == "Bob"


def test_each_move_starts_a_new_minute():
    table = started()
    for notation in ("123466", "/1466 25", "/5 6"):
        table.wait(59)
        table.play(notation)
    table.wait(59)
    assert table.turn == "Ann"
    table.wait(1)
    assert table.turn == "Bob"


def test_nothing_but_a_move_starts_a_new_minute():
    table = started("Ann Bob Cy Di")
    table.wait(59)
    table.send("Bob", React("👏"))
    table.leave("Di")
    table.let_in("Ed")
    table.refuses("Ann", Keep(*table.stamp("Ann"), (1,)), "Roll the dice first.")
    table.wait(1)
    assert table.turn == "Bob"


def test_a_late_tick_costs_only_the_player_whose_turn_it_was():
    table = started()
    table.now += 600
    table.tick()
    table.wait(59)
    assert (table.turn, table.sitting_out) == ("Bob", ["Ann"])


def test_a_keep_just_ahead_of_its_clock_counts_and_the_clock_does_not():
    table = started()
    table.play("123466")
    table.now = table.due_at
    table.play("/1466 25")
    table.ignores(None, Tick())
    assert (table.turn, table.hand_of("Ann").kept) == ("Ann", faces("1466"))


def test_a_clock_just_ahead_of_a_keep_counts_and_the_keep_does_not():
    table = started()
    table.play("123466")
    keep = Keep(*table.stamp("Ann"), faces("1466"))
    table.tick()
    table.refuses("Ann", keep, "not your turn")


def test_coming_back_is_for_the_next_round_and_not_the_lost_hand():
    table = started()
    table.wait(60)
    table.send("Ann", ComeBack())
    table.refuses("Ann", Roll(*table.stamp("Ann")), "not your turn")
    table.score(20, 0)
    table.next_round()
    assert table.order == ["Bob", "Cy", "Ann"]


def test_a_table_that_everyone_walked_away_from_pushes_and_waits():
    table = started()
    table.wait(600)
    assert (table.winner, table.state.pot, table.playing) == (None, 0, [])


def test_whoever_started_for_an_absent_winner_starts_again_after_a_push():
    table = between_rounds()
    table.ready("Bob", "Cy")
    table.wait(60)
    table.score(0, 0)
    table.send("Ann", ComeBack())
    table.next_round()
    assert table.order == ["Bob", "Cy", "Ann"]
