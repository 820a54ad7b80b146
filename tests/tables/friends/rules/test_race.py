"""The race: a score sheet, a target, and equal turns."""

import pytest

from tables.friends.rules.commands import Propose, SetOptions
from tables.friends.rules.events import RaceRoundBegan, RoundPlayed
from tables.friends.rules.state import Options
from tables.rules.hand import Variant
from tables.rules.hosting import EndGame, Pause, PlayAgain
from tables.rules.lows_goes import LowsWent
from tables.rules.seating.commands import ComeBack, Kick, Ready
from tests.tables.friends.rules.harness import Phone, Pot, started

either_way = pytest.mark.parametrize("kind", [Pot, Phone])


def race(names="Ann Bob Cy", kind=Pot, target=40, **options):
    return started(names, kind, race=True, target=target, **options)


def test_the_target_is_100_and_turns_are_not_equal_unless_the_host_says_so():
    assert (Options().target, Options().equal_turns) == (100, False)


@pytest.mark.parametrize(("typed", "target"), [(25, 25), (500, 500), (" 060 ", 60), ("７５", 75)])
def test_the_host_sets_the_target(typed, target):
    table = Pot()
    table.send("Ann", SetOptions(race=True, target=typed))
    assert table.state.options.target == target


@pytest.mark.parametrize("typed", [24, 501, "-5", "2,0", ""])
def test_a_target_out_of_range_is_refused_with_the_range(typed):
    Pot().refuses("Ann", SetOptions(target=typed), "25 to 500")


def test_choosing_the_race_clears_every_ready():
    table = Pot()
    table.ready("Bob")
    table.send("Ann", SetOptions(race=True))
    assert table.readied == []


def test_lows_goes_picks_who_starts_every_round():
    table = Pot()
    table.send("Ann", SetOptions(race=True))
    table.start(lows="4 2 5")
    table.score(10, 24, 10)
    assert table.order == ["Bob", "Cy", "Ann"]
    assert len(table.told(LowsWent)) == 1


@either_way
def test_no_chip_moves_in_a_race(kind):
    table = race(kind=kind)
    table.score(20, 21, 22, 20)
    assert table.champions == ["Ann"]
    assert not table.ledger


def test_there_is_no_ante_to_change():
    race().refuses("Bob", Propose(20), "no ante")


@either_way
def test_no_hand_is_cooked(kind):
    table = race(kind=kind)
    table.score(24)
    assert table.play("142222/142 222/222").score == 8


@either_way
def test_each_score_is_added_on_a_sheet_with_a_row_for_each_round(kind):
    table = race(kind=kind, target=100)
    table.score(20, 12, 0, 18, 24)
    assert table.state.sheet == ({1: 20, 2: 12, 3: 0}, {1: 18, 2: 24})
    assert table.totals == {"Ann": 38, "Bob": 36, "Cy": 0}


def test_a_lost_turn_adds_nothing_and_its_player_sits_out_until_they_are_back():
    table = race(target=100)
    table.play("146666")
    table.wait(60)
    table.score(10, 11)
    assert (table.state.sheet[0], table.order) == ({1: 0, 2: 10, 3: 11}, ["Bob", "Cy"])
    table.send("Ann", ComeBack())
    table.score(10, 10)
    assert table.order == ["Ann", "Bob", "Cy"]


@either_way
def test_turns_go_round_without_a_ready(kind):
    table = race(kind=kind)
    table.score(10, 10, 10)
    assert (table.round.number, table.turn) == (2, "Ann")


def test_a_ready_is_refused_because_none_is_needed():
    table = race()
    table.refuses("Bob", Ready(True, table.seating.ready_check), "needs no Ready")


@either_way
@pytest.mark.parametrize("last_hand", [20, 24])
def test_the_first_to_reach_the_target_wins_at_once(kind, last_hand):
    table = race(kind=kind)
    table.score(10, 20, 24, 10, last_hand)
    assert table.champions == ["Bob"]
    assert [place.total for place in table.state.phase.standings.places] == [20 + last_hand, 24, 20]


def test_one_short_of_the_target_is_not_enough():
    table = race("Ann Bob")
    table.score(20, 10, 19)
    assert table.turn == "Bob"


@either_way
def test_with_equal_turns_the_round_is_played_out_and_the_highest_total_wins(kind):
    table = race(kind=kind, equal_turns=True)
    table.score(20, 20, 20, 21)
    assert table.turn == "Bob"
    table.score(23, 22)
    assert table.champions == ["Bob"]


@either_way
def test_only_those_tied_for_the_win_play_further_rounds(kind):
    table = race(kind=kind, equal_turns=True)
    table.score(20, 20, 20, 22, 21, 22)
    assert table.order == ["Ann", "Cy"]
    table.score(0, 0)
    assert [who.name for who in table.told(RaceRoundBegan)[-1].between] == ["Ann", "Cy"]
    table.score(10, 11)
    assert table.champions == ["Cy"]


def test_when_one_of_two_tied_players_leaves_the_other_wins():
    table = race(equal_turns=True)
    table.score(20, 20, 4, 22, 22, 4)
    table.leave("Ann")
    table.score(0)
    assert table.champions == ["Bob"]


def test_tied_players_who_have_all_gone_away_share_the_win():
    table = race(equal_turns=True)
    table.score(20, 20, 4, 22, 22, 4)
    table.wait(120)
    assert table.champions == ["Ann", "Bob"]


def test_a_newcomer_asks_and_starts_from_0_in_the_next_round():
    table = race("Ann Bob", target=100)
    table.score(20)
    table.let_in("Cy")
    table.score(20, 10, 10, 15)
    assert table.state.sheet[:2] == ({1: 20, 2: 20}, {1: 10, 2: 10, 3: 15})
    assert table.totals["Cy"] == 15


def test_a_leaver_keeps_their_row_but_cannot_win():
    table = race(equal_turns=True)
    table.score(24, 10, 10, 24)
    table.leave("Ann")
    table.score(10, 10)
    assert (table.totals["Ann"], table.order) == (48, ["Bob", "Cy"])


def test_with_one_player_left_the_race_waits_for_another():
    table = race("Ann Bob")
    table.leave("Bob")
    table.score(20)
    assert not table.in_round
    table.let_in("Cy")
    assert table.order == ["Ann", "Cy"]


def test_the_host_kicks_before_the_first_roll_of_a_round_or_in_a_pause():
    table = race("Ann Bob Cy Di")
    table.send("Ann", Kick(table.seat_id("Di")))
    table.play("123456")
    table.refuses("Ann", Kick(table.seat_id("Cy")), "Wait for the round to end")
    table.send("Ann", Pause(True))
    table.send("Ann", Kick(table.seat_id("Cy")))
    assert table.seated == ["Ann", "Bob"]


@either_way
def test_the_variants_and_tops_or_bottoms_apply(kind):
    table = race(kind=kind, variant=Variant.TWO_FOUR, tops_or_bottoms=True)
    assert table.play("246663/24666 ?2/bottom").score == 23


def test_the_host_can_give_a_race_up_and_the_highest_total_leads_the_standings():
    table = race(target=100)
    table.score(10, 20)
    table.send("Ann", EndGame())
    assert table.champions == ["Bob"]
    assert [result.total for result in table.told(RoundPlayed)[-1].results] == [10, 20, 0]


def test_the_next_race_starts_on_a_clean_sheet():
    table = race("Ann Bob")
    table.score(20, 10, 20)
    table.send("Ann", PlayAgain())
    table.send("Bob", PlayAgain())
    table.start()
    assert (table.round.number, table.totals) == (1, {})
