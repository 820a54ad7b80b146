"""Bots' seats and manners. How well they play is the coach's business."""

from unittest import mock

import pytest

from tables.friends.rules.commands import Propose, SetOptions, Start
from tables.rules.bots import BEFORE_ROLLING, PACE, STRATEGIES
from tables.rules.dice import SeededDice
from tables.rules.hosting import AddBot, Pause
from tables.rules.moves import Called, Contest, HandEnded, Roll
from tables.rules.seating.commands import Kick
from tests.tables.friends.rules.harness import Phone, Pot, between_rounds, started
from tests.tables.rules.harness import simple_bots


@pytest.fixture(autouse=True)
def bots():
    with simple_bots():
        yield


def with_a_bot(names="Ann", kind=Pot, **options):
    table = kind(names)
    table.send("Ann", SetOptions(**options))
    table.send("Ann", AddBot("sharp"))
    return table


def let_the_bot_roll(table, rolls):
    table.dice.script(rolls)
    while table.turn == "Sharp bot":
        table.tick()


@pytest.mark.parametrize("kind", [Pot, Phone])
@pytest.mark.parametrize("race", [False, True])
def test_one_person_and_a_bot_can_start_at_once(kind, race):
    table = with_a_bot(kind=kind, race=race)
    table.start()
    table.score(20)
    let_the_bot_roll(table, "146663 5")
    assert table.totals == ({"Ann": 20, "Sharp bot": 23} if race else {"Ann": -10, "Sharp bot": 10})


def test_bots_are_marked_and_told_apart():
    table = with_a_bot()
    table.send("Ann", AddBot("sharp"))
    table.send("Ann", AddBot("casual"))
    assert [(seat.who.label, seat.who.bot) for seat in table.seating.seats] == [
        ("Ann", None),
        ("Sharp bot", "sharp"),
        ("Shrewd bot", "sharp"),
        ("Casual bot", "casual"),
    ]


def test_only_the_host_adds_a_bot_and_not_in_a_round_or_to_a_full_table():
    Pot().refuses("Bob", AddBot("casual"), "Only the host")
    started().refuses("Ann", AddBot("casual"), "Wait for the round to end")
    Pot(" ".join("ABCDEFGHIJKL")).refuses("A", AddBot("casual"), "full")


def test_a_bot_is_added_and_removed_between_rounds():
    table = between_rounds("Ann Bob")
    table.send("Ann", AddBot("casual"))
    table.send("Ann", AddBot("sharp"))
    table.send("Ann", Kick(table.seat_id("Casual bot")))
    table.next_round()
    assert table.order == ["Ann", "Bob", "Sharp bot"]


def test_a_relaxed_bot_makes_one_move_at_a_time_at_a_human_pace():
    table = with_a_bot()
    table.send("Ann", SetOptions(bots="relaxed"))
    table.start(lows="6 1")
    table.dice.script("146622 35 2")
    for step, takes in enumerate([BEFORE_ROLLING, PACE, PACE], start=1):
        table.wait(takes - 0.1)
        assert table.hand_of("Sharp bot").step == step - 1
        table.tick()
        assert table.hand_of("Sharp bot").step == step


@pytest.mark.parametrize("kind", [Pot, Phone])
def test_nobody_moves_for_a_bot(kind):
    table = with_a_bot(kind=kind)
    table.start(lows="6 1")
    table.refuses("Ann", Roll(*table.stamp("Sharp bot")), "not your turn")


def test_a_bot_waits_through_a_pause():
    table = with_a_bot()
    table.start(lows="6 1")
    table.send("Ann", Pause(True))
    table.wait(600)
    assert table.hand_of("Sharp bot").step == 0


def test_a_bot_calls_a_covered_die():
    table = with_a_bot(tops_or_bottoms=True)
    table.start(lows="6 1")
    let_the_bot_roll(table, "146663 5")
    assert [call.face for call in table.told(Called)] == [5]


def test_a_bot_is_told_only_what_the_felt_shows():
    table = with_a_bot("Ann Bob")
    table.start()
    table.score(20, 20)
    strategy = mock.Mock(return_value=(1, 4, 6, 6, 6, 6))
    with mock.patch.dict(STRATEGIES, sharp=strategy):
        let_the_bot_roll(table, "146666")
    hand, terms = strategy.call_args.args
    assert (hand.roll, terms.to_beat) == ((1, 4, 6, 6, 6, 6), 20)
    assert terms.played_for == Contest(
        ante=10, pot=30, players=3, still_to_roll=0, tied=True, leaders=2
    )


def test_a_bot_is_always_ready_and_agrees_to_any_ante():
    table = with_a_bot()
    table.start()
    table.score(20)
    let_the_bot_roll(table, "146666")
    table.send("Ann", Propose(500))
    table.ready("Ann")
    assert table.state.pot == 1000


def test_a_bot_never_hosts():
    table = with_a_bot()
    table.join("Bob", "Cy")
    table.disconnect("Ann")
    table.wait(60)
    assert table.host == "Bob"
    table.leave("Cy", "Bob")
    assert table.host == "Ann"


def test_a_table_with_no_people_left_closes_and_no_chip_is_lost():
    table = with_a_bot()
    table.send("Ann", AddBot("casual"))
    table.start()
    table.leave("Ann")
    assert table.seating.closed
    assert set(table.nets.values()) == {0}


@pytest.mark.parametrize("race", [False, True])
def test_bots_finish_the_round_but_do_not_play_on_while_the_only_person_is_away(race):
    table = Pot("Ann", SeededDice(b"bots"))
    table.send("Ann", SetOptions(race=race))
    table.send("Ann", AddBot("sharp"))
    table.send("Ann", AddBot("casual"))
    table.send("Ann", Start())
    table.wait(3600)
    assert (table.in_round, len(table.told(HandEnded))) == (False, 2)


@pytest.mark.parametrize("strength", ["casual", "sharp", "perfect"])
def test_a_table_full_of_bots_has_no_name_twice_and_each_is_marked(strength):
    table = Pot("Ann")
    for _ in range(11):
        table.send("Ann", AddBot(strength))
    bots = [seat.who for seat in table.seating.seats[1:]]
    assert len({who.name for who in bots}) == 11
    assert all(who.label.endswith(" bot") and who.face == strength for who in bots)
