"""The options, the start and lows goes."""

import pytest

from tables.friends.rules.commands import SetOptions, Start
from tables.friends.rules.events import OptionsSet
from tables.friends.rules.state import Options
from tables.rules.hand import Variant
from tables.rules.lows_goes import LowsWent
from tables.rules.seating.commands import Ready
from tests.tables.friends.rules.harness import Pot, between_rounds, started


def throws(table):
    (lows,) = table.told(LowsWent)
    return [{who.name: face for who, face in throw} for throw in lows.throws]


def test_a_table_opens_with_an_ante_of_10_and_the_plain_game():
    assert Pot().state.options == Options(10, Variant.ONE_FOUR, tops_or_bottoms=False)


def test_the_host_sets_each_option_without_touching_the_others():
    table = Pot()
    table.send("Ann", SetOptions(tops_or_bottoms=True))
    table.send("Ann", SetOptions(ante=" 25 "))
    table.send("Ann", SetOptions(variant=Variant.TWO_FOUR))
    assert table.state.options == Options(25, Variant.TWO_FOUR, True)
    events = table.send("Ann", SetOptions(tops_or_bottoms=False))
    assert events == [OptionsSet(Options(25, Variant.TWO_FOUR, False))]


@pytest.mark.parametrize("ante", [1, 500])
def test_the_chosen_ante_is_what_each_pays(ante):
    assert started(ante=ante).nets == {"Ann": -ante, "Bob": -ante, "Cy": -ante}


@pytest.mark.parametrize("ante", [0, 501, -5, "", "2,0"])
def test_a_bad_ante_is_refused_along_with_the_options_sent_with_it(ante):
    Pot().refuses("Ann", SetOptions(ante, Variant.ONE_TWO), "from 1 to 500")


def test_hands_are_played_in_the_chosen_variant():
    table = started(variant=Variant.TWO_FOUR)
    assert table.play("146666/146666").score == 0
    assert table.play("246666/246666").score == 24


@pytest.mark.parametrize("command", [SetOptions(ante=20), Start()])
def test_only_the_host_sets_options_and_starts_and_only_before_the_game(command):
    Pot().refuses("Bob", command, "Only the host")
    started().refuses("Ann", command, "already started")
    between_rounds().refuses("Ann", command, "already started")


@pytest.mark.parametrize(
    "change", [{"ante": 20}, {"variant": Variant.ONE_TWO}, {"tops_or_bottoms": True}]
)
def test_any_change_clears_every_ready(change):
    table = Pot()
    table.ready("Bob", "Cy")
    table.send("Ann", SetOptions(**change))
    assert table.readied == []


def test_choosing_the_same_options_again_clears_nothing():
    table = Pot()
    table.ready("Bob")
    table.ignores("Ann", SetOptions("10", Variant.ONE_FOUR, False))


def test_a_ready_meant_for_the_old_ante_is_stale():
    table = Pot()
    ready = Ready(True, table.seating.ready_check)
    table.send("Ann", SetOptions(ante=500))
    table.refuses("Bob", ready, "has just changed")


def test_the_host_has_no_ready():
    table = Pot()
    table.refuses("Ann", Ready(True, table.seating.ready_check), "needs no Ready")


def test_the_host_cannot_start_alone():
    Pot("Ann").refuses("Ann", Start(), "needs two players")


def test_the_host_cannot_start_until_all_the_others_are_ready():
    table = Pot()
    table.ready("Bob")
    table.refuses("Ann", Start(), "Not everyone is ready")


def test_the_game_waits_for_the_host_to_start_it():
    table = Pot()
    table.ready("Bob", "Cy")
    table.wait(600)
    assert (table.in_round, table.sitting_out) == (False, [])


def test_a_leave_just_before_the_start_makes_no_round_of_one():
    table = Pot("Ann Bob")
    table.ready("Bob")
    table.leave("Bob")
    table.refuses("Ann", Start(), "needs two players")


def test_a_leave_just_before_the_start_costs_no_ante():
    table = Pot()
    table.ready("Bob", "Cy")
    table.leave("Bob")
    table.start()
    assert table.nets == {"Ann": -10, "Bob": 0, "Cy": -10}


def test_a_leave_just_after_the_start_makes_no_round_of_one():
    table = started("Ann Bob")
    table.leave("Bob")
    assert (table.winner, table.nets) == ("Ann", {"Ann": 10, "Bob": -10})


def test_the_lowest_die_starts_the_first_round():
    table = Pot()
    table.start(lows="5 2 3")
    assert throws(table) == [{"Ann": 5, "Bob": 2, "Cy": 3}]
    assert (table.told(LowsWent)[0].who.name, table.turn) == ("Bob", "Bob")


def test_only_those_tied_for_lowest_roll_again():
    table = Pot("Ann Bob Cy Di")
    table.start(lows="2 3 2 2  6 4 4  5 1")
    assert throws(table) == [
        {"Ann": 2, "Bob": 3, "Cy": 2, "Di": 2},
        {"Ann": 6, "Cy": 4, "Di": 4},
        {"Cy": 5, "Di": 1},
    ]
    assert table.turn == "Di"


def test_lows_goes_is_rolled_once_a_game():
    table = between_rounds()
    table.next_round()
    assert len(table.told(LowsWent)) == 1
