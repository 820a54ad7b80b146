"""A back arrow leads to where the player came from."""

import pytest
from playwright.sync_api import expect


def follow(player, *links):
    for name in links:
        with player.page.expect_navigation():
            player.page.get_by_role("link", name=name).first.click()


def back(player):
    with player.page.expect_navigation():
        player.page.locator("[data-back]").click()
    return player.page.evaluate("location.pathname")


@pytest.mark.parametrize(
    ("start", "link"),
    [
        ("/me/", "Your wallet"),
        ("/dealer/", "Your wallet"),
        ("/me/", "My hands"),
        ("/learn/", "My hands"),
        ("/learn/", "The Daily"),
        ("/daily/2026-03-14/", "How to play"),
    ],
)
def test_a_page_with_several_ways_in_leads_back_by_the_one_that_was_taken(person, start, link):
    ann = person("Ann")
    ann.open("Practice solo")
    ann.page.goto(start)
    follow(ann, link)
    ann.page.reload()
    assert back(ann) == start


def test_it_unwinds_page_by_page_and_passes_over_steps_within_one(person):
    ann = person("Ann")
    ann.page.goto("/daily/earlier/?until=2026-03-14")
    follow(ann, "Sat 14 March")
    ann.dice.first.click()
    ann.tap("Keep 1")
    follow(ann, "Explore this roll")
    for roll in "123456", "112233":
        ann.field("Kept dice").fill("")
        ann.field("Roll").fill(roll)
        with ann.page.expect_navigation():
            ann.tap("Rank the keeps")
    follow(ann, "My hands")
    steps = [back(ann) for _ in range(4)]
    assert steps == ["/explorer/", "/daily/2026-03-14/1/", "/daily/earlier/", "/daily/"]


def test_a_page_that_was_opened_from_elsewhere_leads_home(person):
    ann = person("Ann")
    ann.page.goto("/me/")
    ann.page.goto("/hands/")
    expect(ann.page.get_by_role("link", name="Home")).to_have_attribute("href", "/")


def test_it_never_leads_back_to_a_question_that_was_cancelled(person):
    ann = person("Ann")
    ann.page.goto("/clubs/")
    ann.page.locator("[name=club]").fill("The Night Owls")
    with ann.page.expect_navigation():
        ann.page.locator("[name=club]").press("Enter")
    club = ann.page.evaluate("location.pathname")
    ann.tap("Menu")
    follow(ann, "Settings", "Delete the club", "Cancel")
    assert back(ann) == club
