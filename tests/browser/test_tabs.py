"""Home's tabs, and its way to a big screen."""

import re

from playwright.sync_api import expect

from tests.browser.players import LAPTOP, starting


def follow(player, words):
    player.page.get_by_role("link", name=starting(words)).last.click()


def test_the_tabs_lead_to_the_name_just_typed_and_to_practice(person):
    ann = person("Ann")
    ann.page.goto("/")
    ann.field("Your name").fill("Annabel")
    follow(ann, "You")
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Annabel")
    follow(ann, "Learn")
    expect(ann.page.locator("[aria-current=page]")).to_have_text("Learn")
    ann.tap("Practice solo")
    expect(ann.button("Roll 6 dice")).to_be_visible()


def test_a_big_screen_is_opened_from_home_by_typing_a_code(person):
    ann, tv = person("Ann"), person("Television", LAPTOP)
    code = ann.open("Start a table").rpartition("/")[2]
    tv.page.goto("/")
    follow(tv, "Big screen")
    expect(tv.button("3")).to_be_focused()
    tv.page.keyboard.type(f"{code.lower()}\n")
    expect(tv.page).to_have_url(re.compile(f"/t/{code}/tv$"))
    expect(tv.players).to_have_count(1)
