"""Adding, removing, renaming and reordering players, by mistake and twice too."""

import pytest

from tables.friends.rules.commands import PlaceBefore, SetOptions
from tables.friends.rules.events import ScoreToBeatFell
from tables.rules import parsing
from tables.rules.hosting import AddBot, EndGame, PlayAgain
from tables.rules.seating.commands import AddPlayer, Join, Kick, NamePlayer, Withdraw
from tests.tables.friends.rules.harness import Phone, Pot, between_rounds, started


def remove(table, name):
    table.send(table.host, Kick(table.seat_id(name)))


def add_and_name(table, name):
    """As the set-up screen does it."""
    table.join(None)
    table.send(table.host, NamePlayer(table.seating.order[-1], name))


def test_a_name_that_was_removed_in_set_up_is_free_again_and_later_keeps_one_net():
    table = Phone("Ann Bob")
    add_and_name(table, "Cat")
    remove(table, "Cat")
    add_and_name(table, "Cat")
    assert table.seated == ["Ann", "Bob", "Cat"]
    table.start()
    table.score(0, 0, 20)
    remove(table, "Cat")
    table.join("Cat")
    assert table.seated == ["Ann", "Bob", "Cat"]
    assert {name: net for name, net in table.nets.items() if net} == {
        "Ann": -10,
        "Bob": -10,
        "Cat": 20,
    }


def test_swapping_two_names_numbers_nobody():
    table = Phone("Ann Bob")
    table.send("Ann", NamePlayer(1, "Bob"))
    assert table.seated == ["Bob", "Bob (2)"]
    table.send("Ann", NamePlayer(2, "Ann"))
    assert table.seated == ["Bob", "Ann"]


def test_the_order_can_be_changed_before_the_game_and_a_second_tap_does_nothing():
    table = Phone("Ann Bob Cy")
    table.send("Ann", PlaceBefore(3, 2))
    table.ignores("Ann", PlaceBefore(3, 2))
    table.refuses("Ann", PlaceBefore(9, 2), "not at the table")
    table.start()
    assert table.order == ["Ann", "Cy", "Bob"]
    table.refuses("Ann", PlaceBefore(2, 1), "before the game")


@pytest.mark.parametrize("command", [AddPlayer("Cat", after=2), AddBot("sharp", after=2)])
def test_a_second_tap_adds_nobody(command):
    table = Phone("Ann Bob")
    table.send("Ann", command)
    table.refuses("Ann", command, "have just changed")


def race_that_a_bot_has_begun():
    table = Phone("Ann Bob")
    table.send("Ann", AddBot("casual"))
    table.send("Ann", SetOptions(race=True))
    table.start("6 6 1")
    table.dice.script("123456")
    table.wait(3)
    assert table.state.turn.hand.step == 1
    return table


def test_on_one_phone_a_player_joins_a_race_at_any_time_and_plays_in_that_round():
    table = race_that_a_bot_has_begun()
    hand = table.state.turn
    table.join("Cat")
    assert table.order == ["Casual bot", "Cat", "Ann", "Bob"]
    assert table.state.turn == hand


def test_a_player_who_is_removed_from_a_race_before_their_hand_gets_no_score_for_it():
    table = started("Ann Bob Cy", Phone, race=True)
    remove(table, "Cy")
    table.score(20, 21)
    assert table.state.sheet[0] == {1: 20, 2: 21}


def test_removing_and_adding_a_player_gives_them_one_hand_in_the_round():
    table = started("Ann Bob Cy", Phone, race=True)
    table.score(20)
    for name in "Ann", "Cy":
        remove(table, name)
        table.join(name)
    table.score(21, 22)
    assert (table.state.sheet[0], table.state.round_number) == ({1: 20, 2: 21, 3: 22}, 2)


def test_a_bot_that_is_added_before_a_rounds_first_roll_plays_in_it():
    table = started("Ann Bob", race=True)
    table.send("Ann", AddBot("casual"))
    assert table.order == ["Ann", "Bob", "Casual bot"]


def test_a_race_that_is_ended_early_is_not_led_by_a_player_who_left():
    table = started("Ann Bob Cy", race=True, target=50)
    table.score(10, 18, 12)
    table.leave("Bob")
    table.send("Ann", EndGame())
    standings = table.state.phase.standings
    assert (table.champions, standings.cut_short, standings.rounds) == (["Cy"], True, 1)


@pytest.mark.parametrize(("scores", "falls_to"), [((18, 22), [18]), ((0, 22), [0]), ((22, 18), [])])
def test_the_table_is_told_when_a_leaver_takes_the_score_to_beat_along(scores, falls_to):
    table = started("Ann Bob Cy")
    table.score(*scores)
    table.leave("Bob")
    assert [event.to_beat for event in table.told(ScoreToBeatFell)] == falls_to


def test_the_big_screen_leaves_the_standings_when_all_who_are_online_have():
    table = between_rounds("Ann Bob Cy")
    table.send("Ann", EndGame())
    table.go_offline("Ann", "Bob", "Cy")
    assert table.state.standings_on_show
    table.connect("Ann", "Bob")
    table.send("Ann", PlayAgain())
    assert table.state.standings_on_show
    table.send("Bob", PlayAgain())
    assert table.state.standings_on_show is None


def test_the_300th_sam_has_each_name_normalised_only_once(monkeypatch):
    table = started("Ann Bob")
    for number in range(299):
        table.send(f"Sam {number}", Join("Sam", "sky"))
        table.send(f"Sam {number}", Withdraw())
    names, plain_name = [], parsing.plain_name
    monkeypatch.setattr(parsing, "plain_name", lambda it: names.append(it) or plain_name(it))
    parsing.appearances.cache_clear()
    table.send("The last", Join("Sam", "sky"))
    assert table.who("The last").label == "Sam (300)"
    assert len(names) == 2 + 299 + 1


def test_finding_a_seated_players_seat_looks_at_nobody_who_has_left():
    class Unlistable(dict):
        def __iter__(self):
            yield pytest.fail("those who left were looked through")

    table = Pot("Ann Bob Cy")
    table.leave("Bob")
    seating = table.seating.but(absent=Unlistable(table.seating.absent))
    assert seating.owned_by(seating.owners[3]) == 3
