"""Antes, turns, wins, pushes and reactions."""

from tables.friends.rules.events import PotWon, Pushed, RoundBegan, TurnBegan
from tables.rules.seating.commands import React
from tables.rules.seating.events import Reacted
from tests.tables.friends.rules.harness import Pot, between_rounds, started

LEVEL = {"Ann": 0, "Bob": 0, "Cy": 0}


def test_each_player_antes_into_the_pot():
    table = started()
    assert (table.nets, table.state.pot) == ({"Ann": -10, "Bob": -10, "Cy": -10}, 30)
    assert table.told(RoundBegan) == [RoundBegan(number=1, ante=10, pot=30)]


def test_each_plays_one_hand_in_seat_order_from_the_starter():
    table = Pot()
    table.start(lows="6 1 6")
    table.score(10, 11, 12)
    assert [turn.who.name for turn in table.told(TurnBegan)] == ["Bob", "Cy", "Ann"]
    assert not table.in_round


def test_the_best_score_so_far_is_the_score_to_beat():
    table = started("Ann Bob Cy Di Ed")
    to_beat = []
    for score in (0, 15, 12, 18):
        table.score(score)
        to_beat.append(table.view("Ed").state.phase.to_beat)
    assert to_beat == [0, 15, 15, 18]


def test_nobody_leads_until_there_is_a_score():
    table = started()
    table.score(0)
    assert table.round.leaders == ()
    table.score(4)
    assert table.round.leaders == (table.seat_id("Bob"),)


def test_a_single_best_score_takes_the_whole_pot():
    table = started()
    table.score(18, 21, 19)
    assert (table.winner, table.state.phase.won, table.state.pot) == ("Bob", 30, 0)
    assert table.nets == {"Ann": -10, "Bob": 20, "Cy": -10}
    assert table.told(PotWon) == [PotWon(table.who("Bob"), 30)]


def test_the_lowest_score_beats_a_no_quali():
    table = started()
    table.score(0, 4, 0)
    assert table.winner == "Bob"


def test_the_winner_starts_the_next_round():
    table = started()
    table.score(18, 19, 20)
    table.next_round()
    assert table.order == ["Cy", "Ann", "Bob"]


def test_a_shared_best_score_gives_everyone_their_ante_back():
    table = started()
    table.score(20, 12, 20)
    assert (table.winner, table.nets, table.state.pot) == (None, LEVEL, 0)
    assert table.told(Pushed) == [Pushed(tied_on=20, carried=0)]


def test_a_later_score_beats_a_tie():
    table = started()
    table.score(20, 20, 21)
    assert (table.winner, table.nets["Cy"]) == ("Cy", 20)


def test_a_perfect_hand_can_still_be_tied():
    table = started()
    table.score(24, 0, 24)
    assert table.told(Pushed) == [Pushed(tied_on=24, carried=0)]


def test_a_round_in_which_nobody_qualifies_is_a_push():
    table = started()
    table.score(0, 0, 0)
    assert (table.winner, table.nets) == (None, LEVEL)
    assert table.told(Pushed) == [Pushed(tied_on=0, carried=0)]


def test_after_a_push_the_same_player_starts_again():
    table = Pot()
    table.start(lows="6 1 6")
    table.score(10, 20, 20)
    table.next_round()
    assert table.order == ["Bob", "Cy", "Ann"]


def test_the_next_round_waits_for_everyone_and_for_the_host_too():
    table = between_rounds()
    assert table.readied == []
    table.ready("Bob", "Cy")
    assert not table.in_round
    table.ready("Ann")
    assert (table.in_round, table.round.number, table.round.to_beat) == (True, 2, 0)


def test_nobody_runs_out_of_chips():
    table = started("Ann Bob", ante=500)
    for _ in range(30):
        table.score(20, 0)
        table.next_round()
    assert (table.nets, table.state.pot) == ({"Ann": 14_500, "Bob": -15_500}, 1000)


def test_twelve_players_play_a_round():
    table = started("A B C D E F G H I J K L")
    table.score(*range(10, 22))
    assert (table.winner, table.nets["L"]) == ("L", 110)


def test_a_reaction_is_told_to_the_table_and_changes_nothing():
    table = started()
    before = table.state
    table.wait(5)
    assert table.send("Bob", React("🔥")) == [Reacted(table.who("Bob"), "🔥")]
    assert table.state == before


def test_reactions_are_for_someone_elses_turn():
    for table in (Pot(), started(), between_rounds()):
        table.refuses("Ann", React("🔥"), "while someone else is playing")


def test_a_reaction_needs_a_seat():
    table = started()
    table.join("Di")
    table.refuses("Di", React("🔥"), "You have no seat")
