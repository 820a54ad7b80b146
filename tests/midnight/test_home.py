"""Home's gold button, and the short You tab."""

import pytest


def gold_button(browser):
    elements = browser.get("/").html.elements
    return [found["value"] for _, found in elements if found.get("class") == "main"]


def test_the_gold_button_is_play_now_until_a_player_has_finished_a_hand(crowd):
    assert gold_button(crowd.person("Wes")) == ["open"]
    ann, _ = crowd.game("Ann Bob")
    assert gold_button(ann.browser) == ["open"]
    crowd.hand(ann, "146666")
    assert gold_button(ann.browser) == ["friends"]


@pytest.mark.parametrize("has_played", [False, True])
def test_every_way_to_play_is_on_home_once(crowd, has_played):
    browser = crowd.between_rounds("Ann Bob")[0].browser if has_played else crowd.person("Wes")
    ways = [it["value"] for _, it in browser.get("/").html.elements if it.get("name") == "go"]
    assert sorted(ways) == [
        "enter",
        "find",
        "friends",
        "join",
        "open",
        "party",
        "phone",
        "practice",
    ]


def test_you_has_one_entry_for_devices_and_one_link_to_the_data(crowd):
    (ann,) = crowd.table("Ann")
    page = ann.browser.get("/me/").html
    leads_to = page.values("href") + page.values("action")
    ours = [
        path for path in leads_to if path.startswith(("/me/d", "/me/recovery", "/link", "/about"))
    ]
    assert set(ours) == {"/about/", "/me/data/", "/me/devices/"}
