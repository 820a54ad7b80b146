"""No tap that is made by mistake costs a seat or a game."""

from playwright.sync_api import expect

from tests.browser.players import SMALLEST, gather, start_game
from tests.browser.screens import check


def between_rounds(server, ann, bob):
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "145555/145555")
    bob.play(server, "146666/146666")
    ann.sees("Bob takes")


def test_a_tap_on_a_friends_picture_kicks_nobody_and_kick_asks_first(server, person):
    ann, bob = person("Ann"), person("Bob")
    between_rounds(server, ann, bob)
    ann.seat("Bob").locator(".portrait").click()
    ann.tap("Players")
    ann.tap("Kick Bob")
    ann.shows("They lose their seat")
    check(ann)
    ann.tap("Cancel")
    expect(ann.button("Kick Bob")).to_be_visible()
    bob.tap("Ready")
    expect(bob.button("Ready")).to_have_attribute("aria-pressed", "true")

    ann.tap("Kick Bob")
    ann.confirm("Kick")
    bob.sees("The host removed you")


def test_the_arrow_asks_before_it_gives_up_a_seat_or_closes_a_game(server, person):
    ann, bob = person("Ann"), person("Bob")
    between_rounds(server, ann, bob)
    bob.tap("Leave table")
    bob.shows("you will have to ask to come back")
    bob.tap("Stay")
    expect(ann.players).to_have_count(2)
    bob.leave()
    ann.sees("Bob leaves.")
    ann.tap("Leave table")
    ann.shows("the table closes for good")


def test_a_request_to_join_covers_no_player_and_no_button(server, person):
    ann, bob = person("Ann", SMALLEST), person("Bob")
    link = gather(ann, bob)
    start_game(server, ann, bob)
    cy = person("Cy")
    cy.join(link, "Ask to join")
    request = ann.page.get_by_role("region", name="Request to join")
    card = request.bounding_box()
    for seat in ann.players.all():
        assert seat.bounding_box()["y"] >= card["y"] + card["height"]
    for button in "Menu", "Leave table":
        ann.button(button).click(trial=True)
    cy.page.goto("/")
    cy.sees("You have asked to join")


def test_one_phone_changes_its_order_of_play_without_retyping_a_name(person):
    phone = person("Ann")
    phone.open("Pass one phone around")
    phone.tap("Order")
    check(phone)
    phone.tap("Move Player 2 up")
    phone.tap("Close")
    expect(phone.field("Name of player 1")).to_have_value("Player 2")
    expect(phone.field("Name of player 2")).to_have_value("Ann")
