"""What the screens of the pot game, the race and one phone say."""

import re

import pytest
from django.utils.html import strip_tags

from tables.friends.rules.commands import SetOptions
from tables.rules.hosting import EndGame, Pause, PlayAgain
from tables.rules.seating.commands import AddPlayer, Kick, Withdraw
from tests.tables.friends.rules.harness import Phone, Pot, RealDice, between_rounds, started
from tests.tables.friends.rules.simulation import (
    OpenTableSimulation,
    PhoneSimulation,
    PotSimulation,
    RaceSimulation,
    RealDiceSimulation,
)
from tests.tables.rules.harness import player_id
from tests.tables.rules.simulation import simulate
from tests.tables.screens.simulation import DrawsPages, page, seen


def text(table, name):
    return re.sub(r"\s+", " ", strip_tags(page(table, name, table.events)))


@pytest.mark.parametrize(
    ("machine", "wanted"),
    [
        (PotSimulation, {"PotWon", "Pushed", "GameEnded", "Asked", "TimedOut", "Left"}),
        (OpenTableSimulation, {"PotWon", "a guest's hand", "a bot left", "sat out too long"}),
        (RaceSimulation, {"race won", "TimedOut", "Left"}),
        (PhoneSimulation, {"race won", "PotWon", "Left"}),
        (RealDiceSimulation, {"Undone", "CarriedOver", "RollOffBegan", "PotSplit", "PaidDouble"}),
    ],
)
@pytest.mark.slow
def test_every_state_that_a_simulation_reaches_can_be_drawn_for_everyone(machine, wanted):
    simulate(type("Drawn", (DrawsPages, machine), {}), wanted, examples=12, steps=40)


def test_a_win_is_explained_to_each_player_in_their_own_terms():
    table = started()
    table.score(19, 22, 0)
    assert "Your 22 beats Ann’s 19. You start round 2." in text(table, "Bob")
    assert "Bob’s 22 beats your 19. Bob starts round 2." in text(table, "Ann")


def test_a_push_shows_the_ante_that_a_leaver_left_behind():
    table = started()
    table.leave("Cy")
    table.score(20, 20)
    assert "Stays in the pot 10 Push You and Bob tie on 20." in text(table, "Ann")


def test_the_last_player_in_a_round_is_told_why_they_won():
    table = started("Ann Bob")
    table.leave("Ann")
    assert "The pot is yours Everyone else left the round." in text(table, "Bob")


def test_a_game_that_ends_level_has_no_champion():
    table = started("Ann Bob")
    table.score(20, 20)
    table.send("Ann", EndGame())
    assert "All square" in text(table, "Bob")


def test_someone_without_a_seat_sees_who_is_there_the_stakes_and_the_dice():
    table = started()
    table.play("123456")
    door = text(table, "Stranger")
    assert all(words in door for words in ("Ann", "Bob", "Ante 10", "Ask to join", "Ann rolls"))


def test_a_shared_phone_says_how_long_it_has_to_wait():
    table = Pot("Ann Bob Cy")
    table.send("Ann", AddPlayer("Kid"))
    table.start()
    table.score(20)
    assert "2 hands until this phone" in text(table, "Ann")
    table = Pot("Ann")
    table.send("Ann", AddPlayer("Kid"))
    table.join("Bob")
    table.start()
    table.score(20, 20)
    assert "The others are playing" in text(table, "Ann")


def test_a_shared_phone_is_handed_over_before_each_of_its_turns():
    table = Pot("Ann Bob")
    table.send("Bob", AddPlayer("Kid"))
    table.start()
    assert "This phone is up next" in text(table, "Bob")
    for name in "Bob", "Kid":
        table.score(20)
        assert f"Pass the phone to {name}" in text(table, "Bob")
        assert "Pass the phone" not in text(table, "Ann")


def test_a_guest_who_lost_a_turn_of_a_race_can_be_brought_back():
    table = started("Ann Bob", race=True)
    table.send("Bob", AddPlayer("Kid"))
    table.score(10, 10)
    table.wait(60)
    assert "Kid is back" in text(table, "Bob")


def test_a_full_table_says_so_at_the_door():
    assert "This table is full" in text(Pot(" ".join("ABCDEFGHIJKL")), "Stranger")


@pytest.mark.parametrize(("kind", "nearest"), [(Pot, "Ann"), (Phone, "Bob")])
def test_whoever_holds_the_device_sits_at_the_bottom_of_the_felt(kind, nearest):
    table = started(kind=kind)
    table.score(20)
    table.play("123456")
    (seat,) = re.findall(r'data-place="0">(.*?)</li>', page(table, "Ann"), re.DOTALL)
    assert nearest in seat


def test_a_paused_table_neither_asks_for_a_move_nor_blames_anyone_for_the_wait():
    table = started()
    table.send("Ann", Pause(True))
    assert "Paused on your turn." in text(table, "Ann")
    assert "Paused on Ann’s turn." in strip_tags(seen(table, None).regions["prompt"].html)


@pytest.mark.parametrize(("name", "offered"), [("Cy", True), ("Dee", False)])
def test_the_door_offers_the_standings_only_to_those_who_may_open_them(name, offered):
    table = started()
    table.leave("Cy")
    table.join(name)
    table.send(name, Withdraw())
    assert ("Standings and Square up" in text(table, name)) == offered


@pytest.mark.parametrize(
    ("rules", "scores", "told"),
    [
        ({"tie": "carry-over"}, (20, 20, 0), ["Carried over: a tie on 20", "Everyone antes again"]),
        ({"tie": "split"}, (20, 20, 0), ["You and Bob split the pot of 30", "15 each."]),
        ({"tie": "roll-off"}, (20, 20, 0), ["You and Bob tie on 20, and play another hand."]),
        ({"tie": "roll-off"}, (20, 20, 0, 9, 8), ["Your 9 is unbeaten in the roll-off."]),
        ({"double_24": True}, (24, 0, 0), ["pays you 10 more", "It pays double: 20 more."]),
        ({"tie": "split", "length": 5}, (20, 20), ["Round 1 of 5", "a split so far"]),
    ],
)
def test_the_words_are_true_under_each_house_rule(rules, scores, told):
    table = started(**rules)
    table.score(*scores)
    assert [words for words in told if words not in text(table, "Ann")] == []


def test_a_visitor_is_told_whatever_differs_from_the_default():
    table = started(tie="carry-over", double_24=True, length=10, bots="relaxed")
    assert "Ties carry over1·4·24 pays double10 roundsRelaxed bots" in text(table, "Stranger")


def test_a_pot_that_everyone_left_is_said_to_stay():
    table = Pot()
    table.send("Ann", SetOptions(tie="roll-off"))
    table.send("Cy", AddPlayer("Kid"))
    table.start()
    table.score(0, 0, 20, 20)
    table.leave("Cy")
    assert "40 Carried over Everyone left the roll-off. Everyone antes" in text(table, "Ann")


def test_a_pause_between_rounds_asks_for_no_button_that_it_has_taken_away():
    table = between_rounds("Ann Bob")
    table.ready("Ann")
    assert "Tap Ready" in text(table, "Bob")
    table.send("Ann", Pause(True))
    assert ("Tap Ready" in text(table, "Bob"), "is paused" in text(table, "Bob")) == (False, True)


def test_a_reader_of_the_standings_is_warned_before_sitting_out():
    table = between_rounds("Ann Bob")
    table.send("Ann", EndGame())
    assert "you will sit out" not in text(table, "Bob")
    table.send("Ann", PlayAgain())
    assert "Tap Play again, or you will sit out." in text(table, "Bob")


def test_the_host_is_told_that_a_round_will_be_played_out():
    table = started()
    assert "This round is played out first." in text(table, "Ann")
    table.send("Ann", EndGame())
    assert "The game ends after this round." in text(table, "Ann")
    assert "Last round" in text(table, "Bob")


def screen(table):
    regions = seen(table, player_id("Ann")).regions.values()
    return strip_tags(" ".join(region.html for region in regions))


@pytest.mark.parametrize("race", [False, True])
def test_each_entry_is_echoed_the_last_of_a_round_too(race):
    table = started(kind=RealDice, race=race)
    for score, echo in (20, "Ann scored 20."), (0, "Bob had a no quali."), (7, "Cy scored 7."):
        table.score(score)
        assert echo in screen(table)
    table.undo()
    assert "Bob had a no quali." in screen(table)


def test_the_echo_stays_true_when_its_player_is_removed():
    table = started(kind=RealDice, race=True)
    table.score(20, 4)
    table.send("Ann", Kick(table.seat_id("Bob")))
    assert "Bob scored 4." in screen(table)


def test_the_echo_hides_no_other_message_and_ends_with_its_round():
    table = between_rounds("Ann Bob", RealDice)
    table.send("Ann", Kick(table.seat_id("Bob")))
    assert "Bob had a no quali. Waiting for another player." in screen(table)
    table.join("Cy")
    table.next_round()
    assert "Bob had" not in screen(table)


def test_real_dice_offer_no_bot_and_a_won_race_has_nobody_last_in():
    table = RealDice()
    table.send("Ann", SetOptions(real_dice=True, race=True, target=25))
    assert 'data-opens="bots"' not in page(table, "Ann")
    table.start()
    table.score(24, 4, 4, 24)
    assert 'data-opens="bots"' not in page(table, "Ann")
    assert ("Last in" in screen(table), "No hand" in screen(table)) == (False, True)


def test_a_television_is_told_where_the_address_of_a_one_phone_game_is():
    assert "open the menu on that phone" in seen(Phone(), None).regions["layout"].html
