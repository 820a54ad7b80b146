"""The big screen in Chromium 87, beside the same screen in today's."""

import pytest

from tests.browser.dealer_scenes import dealer_table
from tests.browser.house_scenes import house_rules, real_dice
from tests.browser.night_scenes import night
from tests.browser.scenes import Stage, pages, race
from tests.browser.screens import is_for_a_television
from tests.browser.seat_scenes import phone_on_a_big_screen
from tests.browser.television.checks import STAGE, check, open_by_remote
from tests.support.crowd import Crowd
from tests.support.depth import sampled

SCENES = {
    pages: 1,
    race: 12,
    night: 12,
    house_rules: 2,
    real_dice: 2,
    phone_on_a_big_screen: 2,
    dealer_table: 12,
}


def test_a_remote_opens_a_pot_game_which_is_followed_to_its_end(server, person, television):
    today = person("Television", STAGE).page
    with Crowd(server) as crowd:
        (ann,) = crowd.table("Ann")
        # Looking at a screen can take longer than the table would wait for a move.
        assert ann.send({"type": "SetOptions", "away_minutes": 5}) is None
        open_by_remote(television, ann.code)
        today.goto(f"/t/{ann.code}/tv")
        bob = crowd.person("Bob").join(ann.code)
        check(television, today, "Waiting room", "Bob")

        bob.tap("Ready")
        server.script("1 6")
        ann.tap("Start")
        crowd.hand(ann, "145556")
        crowd.roll(bob, "146663")
        check(television, today, "set by Ann", "Waiting for Bob to keep")

        bob.tap("Keep", faces=bob.dice)
        check(television, today, "Push")

        for tab in ann, bob:
            tab.catch_up().tap("Ready")
        for tab in sorted([ann, bob], key=lambda each: not each.catch_up().offers("Roll")):
            crowd.hand(tab.catch_up(), "146666" if tab is bob else "145555")
        check(television, today, "Bob takes the pot", "+10")

        ann.catch_up().tap("EndGame")
        check(television, today, "Bob wins the night", "Square up", "Best hand")


@pytest.mark.parametrize(
    "scene",
    sampled([pages, dealer_table], [race, night, house_rules, real_dice, phone_on_a_big_screen]),
    ids=lambda scene: scene.__name__,
)
def test_each_big_screen_looks_as_it_does_today(server, person, television, scene):
    with Crowd(server) as crowd:
        for page, _ in Stage(server, crowd, person, SCENES[scene]).walk(scene):
            if is_for_a_television(page):
                television.goto(page.url)
                check(television, page)
