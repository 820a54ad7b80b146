"""An open table: four seats that bots fill, no host, and rounds that follow by themselves."""

import pytest

from tables.friends.rules.commands import Propose, SetOptions, Start
from tables.friends.rules.state import Options
from tables.rules.dice import SeededDice
from tables.rules.hosting import AddBot, EndGame, Pause
from tables.rules.lows_goes import LowsWent
from tables.rules.seating.commands import (
    AddPlayer,
    ComeBack,
    Eject,
    Join,
    Kick,
    Ready,
    SetPrivate,
)
from tables.rules.seating.events import BecameHost
from tests.tables.friends.rules.harness import Open
from tests.tables.rules.harness import player_id, simple_bots


@pytest.fixture(autouse=True)
def bots():
    with simple_bots():
        yield


def playing(names="Ann"):
    """In its first round, with Ann to roll."""
    table = Open(names)
    table.start()
    return table


def finish_the_round(table, winner="Ann"):
    while table.in_round:
        if table.turn in table.seated:
            table.score(24 if table.turn == winner else 0)
        else:
            if not table.hand_of(table.turn).step:
                table.dice.script("222222 22222 2222 222 22 2")
            bot = table.turn
            while table.turn == bot:
                table.tick()
            table.dice.waiting.clear()


def test_bots_fill_its_four_seats_and_it_has_the_default_rules():
    table = Open("Ann")
    assert table.bots == ["casual", "sharp", "perfect"]
    assert (table.state.options, table.state.options.bots) == (Options(), "quick")


def test_the_first_round_begins_by_itself_as_soon_as_a_page_is_there():
    table = Open("Ann", SeededDice(b"open"))
    table.wait(1.5)
    assert (len(table.order), len(table.told(LowsWent))) == (4, 1)


def test_someone_who_arrives_before_the_first_round_plays_in_it():
    table = playing("Ann Bob")
    assert table.order == ["Ann", "Casual bot", "Sharp bot", "Bob"]


def test_a_round_follows_the_last_once_its_result_has_been_shown():
    table = playing()
    finish_the_round(table)
    table.refuses("Ann", Ready(True, table.seating.ready_check), "follow by themselves")
    table.wait(5.9)
    assert table.winner == "Ann"
    table.wait(0.2)
    assert (table.state.round_number, table.turn) == (2, "Ann")


def test_a_person_takes_a_bots_seat_from_the_next_round_without_asking():
    table = playing()
    table.join("Bob")
    assert (table.asking, table.seated, "Bob" in table.order) == ([], ["Ann", "Bob"], False)
    finish_the_round(table)
    assert len(table.bots) == 3
    table.tick()
    assert table.order == ["Ann", "Casual bot", "Sharp bot", "Bob"]
    assert len(table.seating.seats) == 4


def test_a_bot_takes_a_leavers_seat_and_has_its_own_net_again():
    table = playing()
    table.join("Bob")
    finish_the_round(table)
    table.tick()
    table.leave("Bob")
    finish_the_round(table)
    table.tick()
    assert table.order == ["Ann", "Casual bot", "Sharp bot", "Perfect bot"]
    assert table.nets["Perfect bot"] == -20


def test_a_fifth_person_is_refused_and_a_guest_counts_as_one():
    table = playing("Ann Bob")
    table.join("Cy")
    table.send("Cy", AddPlayer("Kid"))
    table.refuses("Di", Join("Di", "sky"), "full: it seats 4")
    finish_the_round(table)
    table.tick()
    assert (table.order, table.bots) == (["Ann", "Bob", "Cy", "Kid"], [])


@pytest.mark.parametrize(
    "command",
    [
        SetOptions(ante=5),
        Start(),
        AddBot("sharp"),
        Kick(2),
        SetPrivate(True),
        Pause(True),
        EndGame(),
    ],
)
def test_it_has_no_host(command):
    table = Open("Ann")
    table.refuses("Ann", command, "this table has none")
    assert not table.view("Ann").hosting


def test_nobody_becomes_host_and_the_ante_stays():
    table = playing("Ann Bob")
    finish_the_round(table)
    table.leave("Ann")
    table.refuses("Bob", Propose(20), "keeps its ante")
    assert table.told(BecameHost) == []


def test_its_away_clock_is_thirty_seconds():
    table = playing()
    table.wait(29.9)
    assert table.turn == "Ann"
    table.wait(0.2)
    assert table.sitting_out == ["Ann"]


def test_two_minutes_of_sitting_out_gives_up_the_seat():
    table = playing()
    table.tick()
    out_at = table.now
    finish_the_round(table)
    table.wait(out_at + 119.9 - table.now)
    assert (table.seated, table.state.round_number) == (["Ann"], 1)
    table.wait(0.2)
    assert table.seating.closed


def test_no_round_is_promised_when_the_only_player_left_is_the_guest_of_one_who_sat_out():
    table = playing()
    table.send("Ann", AddPlayer("Kid"))
    table.tick()
    finish_the_round(table)
    assert (set(table.sitting_out), table.state.next_round_at) == ({"Ann", "Kid"}, None)


def test_coming_back_in_time_keeps_the_seat_and_play_goes_on():
    table = playing()
    table.tick()
    finish_the_round(table)
    table.send("Ann", ComeBack())
    assert table.seating.seat(1).kept_until is None
    table.wait(6)
    assert table.state.round_number == 2


def test_the_others_play_on_and_one_who_sat_out_too_long_can_sit_down_again():
    table = Open("Ann Bob", SeededDice(b"open"))
    while "Ann" in table.seated and "Bob" in table.seated:
        table.send("Bob", ComeBack())
        table.tick()
    assert (table.seated, table.seating.absent[1].why) == (["Bob"], "away")
    table.join("Ann")
    assert table.seated == ["Bob", "Ann"]


def test_one_whom_a_moderator_removed_stays_out():
    table = playing("Ann Bob")
    table.send(None, Eject(player_id("Bob")))
    table.refuses("Bob", Join("Bob", "sky"), "A moderator removed you")
