"""A party in real browsers."""

import re

import pytest

from tests.browser.assertions import expect
from tests.browser.players import TELEVISION
from tests.browser.screens import check
from tests.support.crowd import Crowd


@pytest.mark.quick
def test_a_host_throws_a_party_and_wins_it(server, person):
    ann = person("Ann")
    code = ann.open("Throw a party").rpartition("/")[2]
    with Crowd(server) as crowd:
        bob = crowd.person("Bob").join(code)
        ann.tap("Start game")
        ann.play(server, "146666/146666")
        crowd.hand(bob, "145555")
        expect(ann.seat("Ann")).to_contain_text("+24")
        ann.tap("Menu")
        ann.end_game()
        ann.sees("You win the night")


def test_a_whole_party_with_its_big_screen_a_latecomer_and_a_sleeper(server, person):
    ann = person("Ann", timezone_id="Asia/Kathmandu")
    bob, cy, tv = person("Bob"), person("Cy"), person("TV", TELEVISION)
    link = ann.open("Throw a party")
    tv.page.goto(f"{link}/tv")
    bob.page.goto(link)
    bob.sees("You need a 1 and a 4")
    check(bob)
    bob.join(link)
    expect(tv.players).to_have_count(2)
    sound = tv.page.get_by_role("switch", name="Sound")
    sound.click()
    expect(sound).to_be_checked()

    # Six hours ahead on the host's own clock, and then as the host pleases after all.
    later = ann.page.evaluate("new Date(Date.now() + 6 * 3600e3).toTimeString().slice(0, 5)")
    ann.tap("Other")
    ann.page.get_by_label("Time of day").fill(later)
    ann.tap("Set the time")
    expect(tv.page.locator(".countdown")).to_contain_text(re.compile(r"in (5:5\d|6:00):"))
    ann.tap("Any time")
    ann.page.get_by_role("button", name="5", exact=True).click()
    ann.tap("Start game")

    # Bob's selection survives Ann's whole hand, and Cy's arrival.
    bob.play(server, "145555")
    bob.select("145555")
    ann.play(server, "146666/146666")
    expect(tv.page.locator(".moment")).to_contain_text("1·4·24")
    expect(tv.seat("Ann")).to_contain_text("24")
    cy.join(link)
    cy.sees("You play from next round")
    bob.tap("Keep 6")
    tv.sees("Best of the round")

    # Bob then falls asleep, with his page open.
    for number in 2, 3:
        server.skip(7)
        ann.play(server, "143333/143333")
        cy.play(server, "146655/146655")
        tv.sees("2 of 3 done")
        server.skip(45)
        ann.sees(f"After round {number} of 5")
    expect(cy.seat("Cy")).to_contain_text("64")
    server.skip(7)
    expect(tv.seat("Bob")).to_contain_text("Away")
    bob.tap("I'm back")
    for number in 4, 5:
        for player in ann, bob, cy:
            player.play(server, "145555/145555")
        ann.sees("After round 4" if number == 4 else "And the winner is")
        ann.sees("You scored 20" if number == 4 else "Your 20 counts double: 40 points.")
        server.skip(7)

    tv.sees("Cy wins the night")
    for name, total in ("Cy", 124), ("Ann", 108), ("Bob", 80):
        expect(bob.seat(name)).to_contain_text(f"{total} pts")
    with bob.page.expect_download() as download:
        bob.page.get_by_role("link", name="CSV file").click()
    assert "1,Cy,124,20,,22,22,20,40" in download.value.path().read_text()
    bob.page.goto(f"{link}/party/")
    check(bob)
    ann.tap("Play again")
    cy.sees("Waiting for Ann to start")
