"""Enter, typing and the focus, at a table and on one phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import LAPTOP, gather, start_game
from tests.browser.screens import MISFITS


def one_phone(person, *, real_dice, **options):
    phone = person("Ann", **options)
    phone.open("Pass one phone around")
    if real_dice:
        phone.page.get_by_role("switch", name="Real dice").click()
        expect(phone.button("Add a bot")).to_have_count(0)
    return phone


def test_after_a_click_enter_presses_the_main_button_and_after_tab_the_chosen_one(server, person):
    ann, bob = person("Ann", LAPTOP), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.tap("Menu")
    ann.tap("Close")
    ann.page.keyboard.press("Enter")
    expect(ann.dice).to_have_count(6)
    ann.button("Leave table").focus()
    ann.page.keyboard.press("Tab")
    ann.page.keyboard.press("Enter")
    expect(ann.page.get_by_role("dialog", name="Table menu")).to_be_visible()


def test_enter_twice_on_add_a_player_adds_two_who_can_be_named_during_the_game(person):
    phone = one_phone(person, real_dice=False)
    phone.button("Add a player").focus()
    for players in 3, 4:
        phone.page.keyboard.press("Enter")
        expect(phone.players).to_have_count(players)
    phone.tap("Start game")
    expect(phone.button("Roll 6 dice")).to_be_visible()
    phone.tap("Menu")
    phone.tap("Players")
    phone.field("Name of player 3").fill("Gran")
    phone.field("Name of player 4").fill("Kid")
    expect(phone.log).to_contain_text("Player 3 is now called Gran")
    for sheet in "Who is playing", "Table menu":
        phone.page.get_by_role("dialog", name=sheet).get_by_role("button", name="Close").click()
    expect(phone.seat("Kid")).to_be_visible()


@pytest.mark.parametrize("real_dice", [False, True])
def test_one_slow_tap_on_start_game_saves_the_name_and_starts(person, real_dice):
    phone = one_phone(person, real_dice=real_dice)
    phone.field("Name of player 2").fill("Dad")
    phone.button("Start game").hover()
    phone.page.mouse.down()
    expect(phone.log).to_contain_text("is now called Dad")
    phone.page.mouse.up()
    expect(phone.button("Dad" if real_dice else "Roll 6 dice")).to_be_visible()


def test_real_dice_take_typed_scores_and_fit_a_small_phone_on_its_side(person):
    phone = one_phone(person, real_dice=True, viewport={"width": 568, "height": 320})
    phone.tap("Start game")
    phone.tap("Ann")
    phone.sees("What did Ann score?")
    assert phone.page.evaluate(MISFITS) == []
    for typed, answer in [
        ("25", "A score is from 4 to 24"),
        ("20", "Ann scored 20."),
        ("0", "Player 2 had a no quali."),
        ("", "What did Ann score?"),
        ("7", "Ann scored 7."),
    ]:
        phone.page.keyboard.type(typed)
        phone.page.keyboard.press("Enter")
        phone.shows(answer)


def test_a_score_that_is_begun_before_the_last_is_answered_keeps_its_first_digit(person):
    phone = one_phone(person, real_dice=True)
    phone.tap("Start game")
    phone.tap("Ann")
    phone.sees("What did Ann score?")
    phone.page.keyboard.type("18")
    phone.page.locator("#typed-score").evaluate("it => (it.form.requestSubmit(), it.value += 1)")
    phone.sees("What did Player 2 score?")
    phone.page.keyboard.type("9\n")
    phone.sees("Player 2 scored 19.")
