"""A page that has been left open says and sends nothing that is no longer so."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import gather, start_game


def come_back_to(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def test_a_name_typed_at_home_is_saved_and_enter_opens_no_table(person):
    ann = person("Ann")
    ann.page.goto("/")
    ann.field("Your name").fill("Annabel")
    with ann.page.expect_response("**/name"):
        ann.tap("Dice colour")
    ann.page.reload()
    expect(ann.field("Your name")).to_have_value("Annabel")

    ann.field("Your name").fill("Annie")
    with ann.page.expect_navigation():
        ann.field("Your name").press("Enter")
    expect(ann.field("Your name")).to_have_value("Annie")
    expect(ann.page.get_by_role("list", name="Your tables")).to_be_hidden()


def test_home_takes_the_name_and_the_seat_that_another_tab_gave(person):
    ann = person("Annabel")
    ann.page.goto("/")
    home, ann.page = ann.page, ann.new_tab()
    ann.open("Start a table")
    ann.page = home
    come_back_to(home)
    expect(ann.field("Your name")).to_have_value("Annabel")
    ann.sees("You have a seat at")


@pytest.mark.parametrize("refreshed", [True, False], ids=["refreshed", "tapped_at_once"])
def test_after_forget_me_a_tables_tab_sits_down_as_the_new_player(person, refreshed):
    ann, bob = person("Ann"), person("Roberto")
    gather(ann, bob)
    table, bob.page = bob.page, bob.new_tab()
    # A headless browser never hides the tab that is behind.
    table.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    bob.page.goto("/me/")
    bob.tap("Forget me")
    bob.tap("Yes, forget me")
    bob.sees("You are forgotten")
    bob.page = table
    expect(bob.button("Sit down")).to_be_visible()
    if not refreshed:
        bob.tap("Sit down")
        bob.sees("That did nothing")
        bob.forgive("409")
        expect(ann.players).to_have_count(1)
    table.evaluate("delete document.hidden")
    with table.expect_navigation():
        come_back_to(table)
    expect(bob.field("Your name")).not_to_have_value("Roberto")
    bob.tap("Sit down")
    expect(bob.button("Ready")).to_be_visible()
    expect(ann.players).to_have_count(2)
    expect(ann.seat("Roberto")).to_have_count(0)


def test_change_ante_forgets_its_last_refusal(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "145555/145555")
    bob.play(server, "146666/146666")
    ann.tap("Change ante")
    ann.field("Ante").fill("9999")
    ann.tap("Propose")
    ann.shows("The ante must be")
    ann.tap("Cancel")
    ann.tap("Change ante")
    expect(ann.field("Ante")).to_have_value("10")
    expect(ann.page.get_by_text("The ante must be")).to_have_count(0)


def test_an_open_wallet_follows_the_chips(server, person):
    ann = person("Ann")
    ann.page.goto("/dealer/")
    ann.tap("Play the dealer")
    ann.tap("Recent transfers")
    ann.shows("No chips have moved yet")
    link, sheet, ann.page = ann.page.url, ann.page, ann.new_tab()
    ann.page.goto(link)
    ann.play(server, "123456")
    ann.page = sheet
    ann.shows("on the main bet")


def test_check_these_dice_claims_only_the_rolls_that_the_page_saw(server, person):
    ann, bob = person("Ann"), person("Bob")
    link = gather(ann, bob)
    start_game(server, ann, bob)
    bob.page.goto("/")
    ann.play(server, "145555/145555")
    bob.page.goto(link)
    bob.is_connected()
    bob.play(server, "146666/146666")
    bob.tap("Check these dice")
    bob.shows("This page showed some of them")
    bob.page.reload()
    bob.tap("Check these dice")
    bob.shows("This page did not show those rolls")


def test_a_left_dealers_dice_are_reached_from_the_wallet_and_a_failed_fetch_is_tried_again(
    server, person
):
    ann = person("Ann")
    ann.page.goto("/dealer/")
    ann.tap("Play the dealer")
    ann.play(server, "123456")
    ann.leave()
    ann.page.get_by_role("link", name="Your wallet").click()
    ann.page.route("**/dice/1.json", lambda route: route.fulfill(body="cut off"), times=1)
    ann.page.get_by_role("link", name="Check the dice of table").click()
    ann.shows("could not be fetched")
    ann.tap("Try again")
    ann.shows("Round 1 at this table")
