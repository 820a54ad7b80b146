"""A party in real browsers."""

import json
import re

import pytest

from tests.browser.assertions import expect
from tests.browser.party_scenes import new_year_in
from tests.browser.players import TELEVISION
from tests.browser.screens import check
from tests.support.crowd import Crowd
from tests.tables.party.harness import instant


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
        expect(ann.button("Share")).to_be_visible()


def test_a_guests_podium_fits_and_its_steps_stand_level(server, person):
    ann = person("Ann")
    with Crowd(server) as crowd:
        (bob,) = crowd.table("Bob", "party")
        ann.join(f"/t/{bob.code}")
        bob.tap("Start")
        crowd.hand(bob, "146666")
        ann.play(server, "146665/146665")
        expect(ann.seat("Ann")).to_contain_text("+23")
        bob.tap("EndGame")
        ann.sees("The host can start another")
        check(ann)
        with ann.page.expect_popup() as popup:
            ann.page.get_by_role("link", name="All 2 places").click()
        popup.value.wait_for_load_state()
        popup.value.set_viewport_size({"width": 1280, "height": 800})
        steps = popup.value.locator(".podium .seat")
        first, second = steps.evaluate_all("all => all.map(it => it.offsetTop + it.offsetHeight)")
        assert first == pytest.approx(second, abs=1)


def test_a_whole_party_with_its_big_screen_a_latecomer_and_a_sleeper(server, person):
    ann = person("Ann", timezone_id="Asia/Kathmandu")
    bob, cy, tv = person("Bob"), person("Cy"), person("TV", TELEVISION)
    link = ann.open("Throw a party")
    tv.page.goto(f"{link}/tv")
    bob.page.goto(link)
    bob.sees("You need a 1 and a 4")
    check(bob)
    expect(bob.field("Your name")).to_have_value("")
    bob.tap("Sit down")
    bob.sees("Type your name first")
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
    ann.tap(later)
    expect(ann.page.get_by_label("Time of day")).to_have_value(later)
    ann.tap("Cancel")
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


def test_a_reload_does_not_end_the_last_hand_of_a_round(server, person):
    ann = person("Ann")
    code = ann.open("Throw a party").rpartition("/")[2]
    with Crowd(server) as crowd:
        bob = crowd.person("Bob").join(code)
        ann.tap("Start game")
        crowd.hand(bob, "145555")
        ann.page.reload()
        ann.play(server, "146666")
        ann.page.reload()
        ann.select("146666")
        ann.tap("Keep 6")
        ann.sees("You scored 24 this round")


@pytest.mark.parametrize(
    ("zone", "now", "sent"),
    [
        ("Asia/Kathmandu", "2026-12-31T12:00Z", {"offset": 345}),
        (
            "Europe/Berlin",
            "2027-03-27T20:00Z",
            {"offset": 60, "changes_at": instant("2027-03-28T01:00Z"), "changes_to": 120},
        ),
    ],
)
def test_finish_at_goes_by_the_browsers_own_rules_for_its_zone(server, person, zone, now, sent):
    ann, frames = person("Ann", timezone_id=zone), []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda it: frames.append(it)))
    ann.page.clock.set_fixed_time(instant(now))
    ann.open("Throw a party")
    ann.is_connected()
    ann.tap("Midnight")
    expect(ann.page.locator("#finish [data-ahead]")).to_have_count(0)
    assert {"type": "SetFinish", "time": "00:00", "zone": sent} in map(json.loads, frames)


# Notes the kind of each wave that a page plays, of which the fanfare's are the only sawtooth.
LISTEN = """{
    window.heard = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.type === "sawtooth" ? "fanfare" : this.frequency.value);
        start.call(this, at);
    };
}"""
TICK = 1320


def test_the_room_hears_the_countdown_and_the_new_year_and_then_sees_each_place(server, person):
    ann, tv = person("Ann"), person("TV", TELEVISION)
    for player in ann, tv:
        player.page.add_init_script(LISTEN)
    code = ann.open("Throw a party").rpartition("/")[2]
    tv.page.goto(f"/t/{code}/tv")
    expect(tv.page.get_by_role("switch", name="Sound")).to_be_focused()
    tv.page.keyboard.press("Enter")
    with Crowd(server) as crowd:
        bob, cy = (crowd.person(name).join(code) for name in ("Bob", "Cy"))
        ann.tap("Start game")
        bob.sees("Round 1 of 10")
        # With so little time left, the second round will be the last.
        new_year_in(server, code, 105)
        for number in 1, 2:
            bob.sees(f"Round {number} of 2")
            crowd.hand(bob, "146666")
            crowd.hand(cy, "145555")
            ann.play(server, "143333/143333")
        for player in ann, tv:
            player.sees("Counting down to 2027")
        new_year_in(server, code, 8)
        for player in ann, tv:
            expect(player.page.get_by_role("heading", name="Happy New Year 2027")).to_be_visible()
            heard = player.page.evaluate("heard")
            assert TICK in heard[: heard.index("fanfare")]
        tv.sees("Bob wins the night")
        lines = tv.log.get_by_role("listitem").all_text_contents()
        assert [line.strip() for line in lines[-5:-1]] == [
            "Happy New Year 2027!",
            "Ann comes third.",
            "Cy comes second.",
            "Bob wins the night.",
        ]
