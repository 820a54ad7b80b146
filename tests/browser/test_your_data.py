"""Forget me, and a tab too many, as a player meets them."""

from playwright.sync_api import expect

from tests.browser import screens
from tests.browser.players import gather
from tests.support.server import Server


def test_a_player_is_forgotten_only_after_saying_that_they_are_sure(person):
    ann, bob = person("Annabel"), person("Bob")
    gather(ann, bob)
    ann.page.goto("/")
    ann.page.get_by_role("link", name="You", exact=True).click()
    ann.tap("Forget me")
    ann.page.keyboard.press("Enter")
    expect(ann.button("Yes, forget me")).to_be_hidden()
    expect(bob.players).to_have_count(2)

    ann.tap("Forget me")
    ann.tap("Yes, forget me")
    ann.sees("You are forgotten")
    screens.check(ann)
    expect(bob.players).to_have_count(1)
    bob.page.reload()
    expect(bob.log).to_contain_text("Someone leaves")
    expect(bob.page.locator("body")).not_to_contain_text("Annabel")


def test_a_tab_too_many_says_why_and_connects_once_there_is_room(person, tmp_path):
    with Server(tmp_path, MIDNIGHT_LIMITS="sockets_a_player=1") as server:
        ann = person("Ann", base_url=server.url)
        link, first = ann.open("Start a table"), ann.page
        ann.page = ann.new_tab()
        ann.page.clock.install()
        ann.page.goto(link)
        ann.sees("tabs open at tables already. Close one.")
        first.close()
        ann.page.clock.run_for(10_000)
        ann.is_connected()
        expect(ann.page.locator("#connection")).to_be_empty()
        ann.page.close()
