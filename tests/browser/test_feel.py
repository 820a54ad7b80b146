"""Colours, sounds, the call to a turn, the screen that stays awake, and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import gather, start_game

# Counts what the page asks of the device, and still lets its sounds be made.
DEVICE = """
    window.asked = {sounds: 0, buzzes: 0, locks: 0, releases: 0};
    const sources = AudioScheduledSourceNode.prototype, stop = sources.stop;
    sources.stop = function (at) { asked.sounds++; stop.call(this, at); };
    navigator.vibrate = () => ++asked.buzzes;
    const release = () => (asked.locks--, asked.releases++);
    navigator.wakeLock.request = async () => (asked.locks++, {release});
"""


def with_a_watched_device(player):
    player.context.add_init_script(DEVICE)
    return player


def asked(player, what):
    return player.page.evaluate(f"asked.{what}")


def switch(player, name):
    return player.page.get_by_role("switch", name=name)


def test_a_colour_chosen_at_home_is_on_the_dice_that_everyone_sees(server, person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.goto("/")
    ann.tap("Dice colour")
    ann.tap("Onyx")
    expect(ann.button("Onyx")).to_be_hidden()
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "123456")
    roll = bob.page.get_by_role("img", name="Rolled:")
    expect(roll).to_contain_class("onyx")

    bob.from_the_menu("Name, face and colour", "Dice colour")
    expect(bob.button("Onyx")).to_be_disabled()


def test_an_avatar_chosen_at_home_or_in_the_menu_is_the_face_that_everyone_sees(person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.goto("/")
    for avatar in "Moth", "Frog":
        ann.tap("Avatar")
        ann.tap(avatar)
        face = ann.button("Avatar").locator(".face")
        expect(face).to_have_attribute("data-avatar", avatar.lower())
    gather(ann, bob)
    expect(bob.seat("Ann").locator(".face")).to_have_attribute("data-avatar", "frog")

    ann.from_the_menu("Name, face and colour", "Avatar")
    expect(ann.button("Frog")).to_have_attribute("aria-pressed", "true")
    ann.tap("Wolf")
    expect(ann.button("Avatar")).to_be_focused()
    expect(bob.seat("Ann").locator(".face")).to_have_attribute("data-avatar", "wolf")


def test_a_colour_chosen_at_a_table_closes_only_the_choosers_own_sheet(server, person):
    ann, bob = person("Ann"), person("Bob")
    # The colours that they would be given by chance might include the one that Ann wants.
    for player, colour in (ann, "Amber"), (bob, "Sky"):
        player.page.goto("/")
        player.tap("Dice colour")
        player.tap(colour)
        expect(player.button(colour)).to_be_hidden()
    gather(ann, bob)
    for player in ann, bob:
        player.from_the_menu("Name, face and colour", "Dice colour")
    ann.tap("Onyx")
    expect(ann.button("Onyx")).to_be_hidden()
    expect(ann.button("Dice colour")).to_be_focused()
    expect(ann.button("Dice colour").locator(".die")).to_contain_class("onyx")
    expect(bob.button("Onyx")).to_be_disabled()
    expect(bob.button("Onyx")).to_be_visible()


def test_when_the_turn_arrives_the_phone_buzzes_and_the_title_says_so(server, person):
    ann, bob = person("Ann"), with_a_watched_device(person("Bob"))
    gather(ann, bob)
    start_game(server, ann, bob)
    bob.sees("Waiting for Ann to roll.")
    assert (asked(bob, "buzzes"), "Your turn" in bob.page.title()) == (0, False)
    ann.play(server, "145555/145555")
    expect(bob.page).to_have_title(re.compile("Your turn"))
    bob.play(server, "146666/146666")
    expect(bob.page).not_to_have_title(re.compile("Your turn"))
    assert asked(bob, "buzzes") == 1


def test_sound_and_vibration_can_be_switched_off_and_stay_off(server, person):
    ann, bob = (with_a_watched_device(person(name)) for name in ("Ann", "Bob"))
    gather(ann, bob)
    bob.tap("Menu")
    for name in "Sound", "Vibration":
        switch(bob, name).click()
    bob.page.reload()
    bob.tap("Menu")
    expect(switch(bob, "Sound")).not_to_be_checked()
    bob.tap("Close")
    start_game(server, ann, bob)
    ann.play(server, "145555/145555")
    expect(bob.button("Roll 6 dice")).to_be_visible()
    assert asked(ann, "sounds") > 0
    assert (asked(bob, "sounds"), asked(bob, "buzzes")) == (0, 0)


def test_the_screen_stays_awake_at_a_table_until_it_has_long_been_quiet(server, person):
    ann = with_a_watched_device(person("Ann"))
    ann.page.clock.install()
    gather(ann)
    ann.page.wait_for_function("() => asked.locks === 1")
    ann.page.route_web_socket("**/socket*", lambda socket: None)
    ann.page.clock.fast_forward("10:01")
    assert asked(ann, "locks") == 0


@pytest.mark.parametrize("screen", ["", "/tv"], ids=["phone", "big screen"])
def test_the_screen_stays_awake_for_as_long_as_a_countdown_shows(server, person, screen):
    ann, bob, cy = person("Ann"), person("Bob"), with_a_watched_device(person("Cy"))
    link = gather(ann, bob)
    start_game(server, ann, bob)
    cy.page.clock.install()
    cy.page.goto(link + screen)
    # It is on a phone's felt only between rounds, once someone is ready.
    ann.play(server, "145556/145556")
    bob.play(server, "146666/146666")
    ann.tap("Ready")
    expect(cy.page.get_by_role("timer")).to_be_visible()
    cy.page.clock.fast_forward("02:00:00")
    assert (asked(cy, "locks"), asked(cy, "releases")) == (1, 0)

    ann.end_game()
    expect(cy.page.get_by_role("timer")).to_have_count(0)
    cy.page.route_web_socket("**/socket*", lambda socket: None)
    cy.page.clock.fast_forward("10:01")
    assert asked(cy, "locks") == 0


def tab_to(player, control):
    expect(control).to_be_enabled()
    for _ in range(40):
        if control.evaluate("control => control === document.activeElement"):
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(player, words):
    tab_to(player, player.button(words))
    player.page.keyboard.press("Enter")


def test_a_whole_round_is_played_with_the_keyboard_alone(server, person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.goto("/")
    press(ann, "Start a table")
    ann.is_connected()
    bob.page.goto("/")
    tab_to(bob, bob.field("Table code"))
    bob.page.keyboard.type(ann.page.url.rpartition("/")[2] + "\n")
    press(bob, "Ready")
    server.script("1 6")
    press(ann, "Start game")
    for player, rolls, keeps in (ann, "142366 65", ("1256", "12")), (bob, "146666", ("123456",)):
        expect(player.button("Roll 6 dice")).to_be_visible()
        server.script(rolls)
        player.page.keyboard.press("Enter")
        for roll, keys in zip(rolls.split(), keeps, strict=True):
            expect(player.dice).to_have_count(len(roll))
            player.page.keyboard.type(keys + "\n")
    for player in ann, bob:
        expect(player.button("Ready")).to_be_visible()
        player.page.keyboard.press("Enter")
    expect(bob.button("Roll 6 dice")).to_be_visible()
