"""Every screen of the pot game, at its emptiest and its fullest."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import gather, start_game
from tests.browser.screens import check


def test_the_pages_around_the_tables(server, person):
    ann = person("Ann")
    for address in "/", "/find/", "/t/OOOOOO", "/nowhere":
        ann.page.goto(address)
        check(ann, may_scroll=True)
    ann.errors[:] = [error for error in ann.errors if "status of 404" not in error]


@pytest.mark.parametrize("seats", [2, 12])
def test_a_game_with_the_longest_names(server, person, seats):
    host, *guests, last = (person(f"{'W' * 18}{number:02}") for number in range(seats))
    last.page.goto(link := gather(host, *guests))
    check(last)
    last.join(link)
    expect(host.players).to_have_count(seats)
    check(host)

    start_game(server, host, *guests, last)
    host.play(server, "146666")
    host.select("146666")
    expect(host.page.locator(".moment")).to_have_count(0)
    check(host)
    host.tap("Keep 6 · finish")
    for guest in *guests, last:
        guest.play(server, "222333")
    host.sees("The pot is yours")
    check(host)

    host.tap("End game")
    host.page.get_by_role("dialog").get_by_role("button", name="End game").click()
    host.sees("You win the night")
    check(host)
