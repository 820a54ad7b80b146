"""Real dice on one phone: entering scores, and taking them back."""

import pytest

from tables.friends.rules.commands import EnterScore, SetOptions, Start, Undo
from tables.rules.hosting import AddBot, EndGame
from tables.rules.moves import HandEnded, Roll
from tables.rules.seating.commands import AddPlayer, Kick
from tests.tables.friends.rules.harness import Phone, Pot, RealDice, started


def test_the_host_picks_who_starts_and_no_die_is_rolled_or_judged():
    table = Phone()
    table.send("Ann", SetOptions(real_dice=True))
    table.refuses("Ann", Start(99), "not at the table")
    table.send("Ann", Start(table.seat_id("Cy")))
    assert table.order == ["Cy", "Ann", "Bob"]
    table.refuses("Cy", Roll(*table.stamp("Cy")), "real dice")
    table.send("Cy", EnterScore(0, 20))
    assert (table.dice.rolled, table.told(HandEnded), table.state.has_dice) == ({}, [], False)


def test_real_dice_are_for_one_phone_without_bots():
    Pot().refuses("Ann", SetOptions(real_dice=True), "one phone")
    table = Phone()
    table.send("Ann", SetOptions(real_dice=True))
    table.refuses("Ann", AddBot("casual"), "Bots cannot")
    table.send("Ann", SetOptions(real_dice=False))
    table.send("Ann", AddBot("casual"))
    table.refuses("Ann", SetOptions(real_dice=True), "Remove them first")
    started(kind=Phone).refuses("Ann", EnterScore(0, 20), "rolls its own")


@pytest.mark.parametrize("score", [-1, 1, 3, 25])
def test_a_score_that_no_hand_can_make_is_refused(score):
    started(kind=RealDice).refuses("Ann", EnterScore(0, score), "from 4 to 24")


def test_a_hand_is_cooked_only_by_a_score_to_beat():
    table = started(kind=RealDice)
    table.refuses("Ann", EnterScore(0, "cooked"), "score to beat")
    table.score(20, "cooked", 0)
    assert table.nets == {"Ann": 20, "Bob": -10, "Cy": -10}


def test_a_second_tap_enters_and_undoes_nothing():
    table = started(kind=RealDice)
    table.refuses("Ann", Undo(0), "nothing to undo")
    table.score(20, 21)
    table.refuses("Ann", EnterScore(1, 21), "moved on")
    table.undo()
    table.refuses("Ann", Undo(2), "moved on")
    assert (table.turn, table.round.to_beat) == ("Bob", 20)


@pytest.mark.parametrize("double_24", [False, True])
@pytest.mark.parametrize("tie", ["push", "carry-over", "roll-off", "split"])
@pytest.mark.parametrize("last", [0, 20, 24])
@pytest.mark.parametrize("after_command", [False, True])
def test_undo_takes_back_an_entry_that_ended_a_round(tie, double_24, last, after_command):
    table = started(kind=RealDice, tie=tie, double_24=double_24)
    table.score(20, 0)
    before, told = table.state, list(table.events)
    table.score(last)
    if after_command and not table.in_round:
        table.next_round()
    table.undo()
    for field in "phase", "nets", "stakes", "starter", "carried":
        assert getattr(table.state, field) == getattr(before, field)
    assert table.events[: len(told)] == told
    table.score(21)
    assert table.nets == {"Ann": -10, "Bob": -10, "Cy": 20}


def test_the_entry_that_won_a_race_can_be_undone_until_the_standings_are_asked_for():
    table = started("Ann Bob", RealDice, race=True, target=25)
    table.score(20, 10, 24)
    table.wait(600)
    table.undo()
    assert (table.turn, table.totals) == ("Ann", {"Ann": 20, "Bob": 10})
    table.score(4, 15)
    table.send("Ann", EndGame())
    assert (table.champions, table.state.phase.standings.cut_short) == (["Bob"], False)
    table.refuses("Ann", Undo(table.state.entry), "nothing to undo")


def test_an_entry_is_final_once_the_players_have_changed():
    table = started("Ann Bob", RealDice)
    table.score(20, 10)
    table.send("Ann", AddPlayer("Cy"))
    table.refuses("Ann", Undo(table.state.entry), "nothing to undo")


def test_the_winner_of_a_race_stays_the_winner_when_removed_before_the_standings():
    table = started("Mum Dad Kid", RealDice, race=True, target=50)
    table.score(23, 20, 0, 22, 20, 0, 0, 24)
    table.send("Mum", Kick(table.seat_id("Dad")))
    table.send("Mum", EndGame())
    assert (table.champions, table.state.phase.standings.cut_short) == (["Dad"], False)


@pytest.mark.parametrize(("typed", "score"), [(" 20", 20), ("２０", 20), ("٤", 4), ("0", 0)])
def test_a_score_can_be_typed(typed, score):
    table = started(kind=RealDice)
    table.score(typed)
    assert table.round.turns[0].hand.declared == score


@pytest.mark.parametrize("typed", ["", "2", "25", "twenty"])
def test_a_typed_score_that_no_hand_makes_is_refused(typed):
    started(kind=RealDice).refuses("Ann", EnterScore(0, typed), "from 4 to 24, or 0")
