"""A newcomer among bots has no clock, until they have company or have finished a few hands."""

import pytest

from tables.friends.rules.commands import SetOptions
from tables.friends.rules.open_table import AWAY_AFTER, FIRST_ROUND_AFTER, LESSON_LASTS
from tables.rules.hosting import AddBot, Pause
from tables.rules.seating.clocks import NEWCOMER_AWAITED
from tables.rules.seating.commands import AddPlayer, ComeBack
from tables.rules.seating.state import FIRST_HANDS
from tests.tables.friends.rules.harness import Open, Pot
from tests.tables.friends.rules.test_open_table import finish_the_round
from tests.tables.rules.harness import simple_bots

AN_HOUR = 3600


@pytest.fixture(autouse=True)
def bots():
    with simple_bots():
        yield


def learning(names="Ann"):
    table = Open(names, newcomers="Ann")
    table.start()
    return table


def with_a_bot():
    table = Pot("Ann", newcomers="Ann")
    table.send("Ann", AddBot("casual"))
    table.start()
    return table


@pytest.mark.parametrize(("newcomers", "wait"), [("Ann", LESSON_LASTS), ("", FIRST_ROUND_AFTER)])
def test_an_open_table_leaves_a_newcomer_time_for_the_lesson(newcomers, wait):
    table = Open("Ann", newcomers=newcomers)
    assert table.state.next_round_at == table.now + wait


@pytest.mark.parametrize("make", [learning, with_a_bot])
def test_the_bots_wait_for_a_newcomer(make):
    table = make()
    table.wait(AN_HOUR)
    assert (table.turn, table.sitting_out) == ("Ann", [])


def test_they_wait_for_a_newcomers_ready_too():
    table = with_a_bot()
    finish_the_round(table)
    table.wait(AN_HOUR)
    assert (table.in_round, table.sitting_out) == (False, [])


def test_a_guest_on_the_newcomers_phone_starts_no_clock():
    table = learning()
    table.send("Ann", AddPlayer("Gran"))
    assert table.round.move_by is None


def test_the_clock_starts_in_full_when_a_person_comes_and_stops_when_they_go():
    table = learning()
    table.wait(AN_HOUR)
    table.join("Bob")
    assert table.round.move_by == table.now + AWAY_AFTER
    table.leave("Bob")
    assert table.round.move_by is None


def test_someone_who_sits_out_is_no_company_until_they_are_back():
    table = Pot("Bob Ann", newcomers="Ann")
    table.start()
    table.tick()
    assert (table.sitting_out, table.turn, table.round.move_by) == (["Bob"], "Ann", None)
    table.send("Bob", ComeBack())
    assert table.round.move_by == table.now + table.seating.away_after


def test_a_pause_starts_no_clock():
    table = with_a_bot()
    for paused in True, False:
        table.send("Ann", Pause(paused))
    assert table.round.move_by is None


def test_the_clock_comes_after_the_first_hands():
    table, timed = learning(), []
    for _ in range(FIRST_HANDS + 1):
        timed.append(table.round.move_by is not None)
        finish_the_round(table)
        table.tick()
    assert timed == [False] * FIRST_HANDS + [True]


def test_a_hand_that_was_lost_to_the_clock_does_not_count():
    table = Pot("Ann Bob", newcomers="Ann Bob")
    table.start()
    table.tick()
    table.score(20)
    left = [seat.newcomer_for for seat in table.seating.seats]
    assert left == [FIRST_HANDS, FIRST_HANDS - 1]


def test_in_a_race_too_a_person_who_comes_after_the_first_hands_finds_a_clock():
    table = Pot("Ann", newcomers="Ann")
    table.send("Ann", SetOptions(race=True, target=500))
    table.send("Ann", AddBot("casual"))
    table.start()
    for _ in range(FIRST_HANDS):
        table.score(20)
        table.dice.script("146666")
        while table.turn != "Ann":
            table.tick()
    table.let_in("Bob")
    assert table.round.move_by == table.now + table.seating.away_after


def test_an_open_table_closes_once_its_newcomer_has_been_gone_for_a_while():
    table = learning()
    table.wait(AN_HOUR)
    table.disconnect("Ann")
    table.wait(NEWCOMER_AWAITED - 1)
    assert table.turn == "Ann"
    table.wait(1)
    assert table.seating.closed
