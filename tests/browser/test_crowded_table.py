"""Twelve on a phone, and the podium that they end on."""

from tests.browser.assertions import expect
from tests.browser.conftest import PARTY_HOST
from tests.browser.players import gather, start_game
from tests.browser.scenes import LONG_NAMES, Stage
from tests.support.crowd import Crowd

PASTE_FIELD = "document.querySelector('main').append(document.createElement('textarea'))"


def test_the_list_of_all_twelve_follows_the_round_while_it_is_open(server, person):
    with Crowd(server) as crowd:
        stage = Stage(server, crowd, person, 12)
        me = stage.me
        stage.gather("Start a table")
        stage.start(stage.guests)
        me.play(server, "145556/145556")
        me.sees("Leads with 21")
        me.tap("Fair dice")
        me.shows("The next round’s hash")
        me.tap("Close")
        me.tap("All 12")
        crowd.hand(stage.guests[0], "146666")
        second = me.seat(LONG_NAMES[1])
        expect(second).to_contain_text("24")
        assert second.locator(".name").bounding_box()["width"] > 80
        me.tap("Close")
        me.sees("Leads with 24")
        expect(me.players).to_have_count(12)


def test_over_plain_http_share_copies_the_standings(server, person):
    site = f"http://{PARTY_HOST}:{server.port}"
    ann, bob = person("Ann", base_url=site), person("Bob", base_url=site)
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "145556/145556")
    bob.play(server, "222222")
    ann.end_game()
    expect(bob.button("Play again")).to_be_visible()
    bob.tap("Share")
    bob.sees("Copied")
    bob.page.evaluate(PASTE_FIELD)
    bob.page.locator("textarea").press("ControlOrMeta+V")
    expect(bob.page.locator("textarea")).to_have_value(
        f"Midnight, the dice game of 1·4·24: 1 round\n🥇 Ann +10\n🥈 Bob −10\n{site}"
    )
