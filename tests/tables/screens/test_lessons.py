"""What teaches the game: the lesson, the line over the tray, and the game's words."""

import pytest

from tables.friends.rules.commands import SetOptions
from tables.rules.hand import Hand, Variant
from tables.rules.seating.state import FIRST_HANDS
from tables.screens import lessons
from tests.dealer.harness import Alone
from tests.support.client import Html
from tests.tables.friends.rules.harness import Open, Phone, Pot, started
from tests.tables.rules.harness import faces, player_id
from tests.tables.screens.simulation import page, seen


def region(table, name, viewer):
    return Html(seen(table, viewer and player_id(viewer)).regions[name].html).text


@pytest.mark.parametrize(
    ("kept", "roll", "told"),
    [
        ("", "", "To score, you need a 1 and a 4."),
        ("", "123456", "Keep a 1 and a 4: you need both. The other four dice score."),
        ("", "123356", "Keep a 1: you still need it."),
        ("", "223356", "You still need a 1 and a 4. Keep at least one die."),
        ("1", "12356", "You still need a 4. Keep at least one die."),
        ("1", "44356", "Keep a 4: you still need it."),
        ("145", "236", "You qualify. The other four dice are your score: you can reach 23."),
        ("6666", "23", "This hand can no longer qualify."),
        ("14666", "2", "The last die is kept for you."),
    ],
)
def test_the_line_says_what_the_dice_mean(kept, roll, told):
    hand = Hand(keeps=(faces(kept),) if kept else (), roll=faces(roll))
    assert Html(lessons.what_the_dice_mean(hand)).text.startswith(told)


def test_only_a_newcomer_gets_that_line():
    table = Pot("Ann Bob", newcomers="Bob")
    table.start()
    table.play("123356")
    assert region(table, "prompt", "Ann") == "Your turn. Pick the dice to keep."
    table.play("/123356")
    table.play("123356")
    assert region(table, "prompt", "Bob").startswith("Keep a 1")


@pytest.mark.parametrize("viewer", ["Ann", "Bob", "a visitor", None])
def test_the_door_and_the_waiting_room_teach_the_tables_own_game(viewer):
    table = Pot("Ann Bob")
    table.send("Ann", SetOptions(variant=Variant.TWO_FOUR, race=True, target=50))
    lesson = region(table, "lesson", viewer)
    assert ("You need a 2 and a 4" in lesson, "a race to 50 points" in lesson) == (True, True)


@pytest.mark.parametrize("kind", [Open, Phone])
def test_every_other_waiting_room_has_the_lesson(kind):
    assert "The other four are your score" in region(kind("Ann"), "lesson", "Ann")


@pytest.mark.parametrize(
    ("make", "viewer", "goal"),
    [(started, "Ann", "the pot"), (started, "a visitor", "the pot"), (Alone, "Ann", "the dealer")],
)
def test_how_to_play_is_a_sheet_in_mid_game(make, viewer, goal):
    assert goal in region(make(), "lesson-in-sheet", viewer)


def test_a_door_says_whose_it_is_and_what_the_game_is_before_its_terms():
    text = Html(page(Pot("<b>Ann Bob"), "a visitor")).text
    said = [text.index(words) for words in ("<b>Ann’s table", "the dice game", "Ante 10")]
    assert said == sorted(said)
    assert region(Open("Ann"), "bar", "a visitor").startswith("An open table")


def test_a_guest_who_has_just_sat_down_is_asked_and_not_warned():
    waiting = seen(Pot("Ann Bob"), player_id("Bob")).regions["waiting"].html
    assert (Html(waiting).text, "alarm" in waiting) == (
        "Tap Ready, or play goes on without you.",
        False,
    )


def test_each_word_that_the_log_marks_has_its_sentence():
    table = started("Ann Bob Cy Dee")
    table.score(0, 21, 21)
    table.play("222222")
    html = Html(page(table, "Ann", table.events))
    assert html.values("data-term") == ["lows goes", "no quali", "cooked", "push"]
    assert html.values("data-explains") == html.values("data-term")


def test_hands_at_any_table_count_towards_the_first_few(site, crowd):
    ann = crowd.person("Ann")
    first = ann.start_table("open")
    assert "No clock until others join" in first.html.text
    first.leave()
    phone = ann.start_table("phone")
    site.script("1 6")
    phone.tap("Start")
    for hand in range(FIRST_HANDS):
        if hand and not hand % 2:
            phone.tap("NextRound")
        crowd.hand(phone, "146666")
    assert "30 seconds a move" in ann.start_table("open").html.text


def test_a_newcomer_who_sits_down_in_mid_round_is_told_the_rules_while_they_wait():
    table = Open("Ann", newcomers="Bob")
    table.start()
    table.join("Bob", "Cy")
    assert region(table, "prompt", "Bob").startswith("Ann is playing. A hand needs a 1 and a 4")
    assert region(table, "prompt", "Cy") == "Waiting for Ann to roll."
