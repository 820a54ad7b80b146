"""The coach is at no table, and is closed to whoever has a hand to play against people."""

import json
import re

import pytest

COACH = re.compile(
    r"coach|best keep|data-prices|data-selects|Use it|Average|in Win|\d%<|/hands/|/explorer/",
    re.IGNORECASE,
)
PAGES = ("/explorer/?roll=123356", "/hands/", "/hands/hands.json", "/hands/hands.csv")


def all_sent_to(tab):
    now = tab.catch_up().browser.get(f"/t/{tab.code}").source
    return tab.page.source + now + json.dumps(tab.messages)


def statuses(tab):
    return {tab.browser.get(address).status for address in PAGES}


def test_nothing_of_the_coach_is_in_a_pot_tables_pages_or_messages(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.roll(ann, "145523 66")
    ann.tap("Keep", faces=[1, 4, 5, 5])
    ann.tap("Keep", faces=[6, 6])
    crowd.roll(bob, "123356")
    seen = all_sent_to(bob) + bob.browser.get(f"/t/{bob.code}/tv").source
    bob.tap("Keep", faces=bob.dice)
    seen += all_sent_to(ann) + all_sent_to(bob)
    assert "The pot is yours" in seen
    assert COACH.findall(seen) == []


@pytest.mark.parametrize("game", ["phone", "dealer"])
def test_nor_on_one_phone_or_against_the_dealer(site, crowd, game):
    tab = crowd.person("Ann").start_table(game)
    if game == "phone":
        site.script("1 6")
        tab.tap("Start")
    site.script("123356")
    tab.tap(tab.catch_up().offers("Roll", "Deal", "Ready")["type"])
    assert tab.catch_up().dice == [1, 2, 3, 3, 5, 6]
    assert COACH.findall(all_sent_to(tab)) == []
    assert statuses(tab) == {200}


def test_the_same_search_finds_the_coach_in_practice(site, crowd):
    tab = crowd.person("Ann").start_table("practice")
    crowd.roll(tab, "123356")
    assert {"Coach", "data-prices", "Use it", "Average"} <= set(COACH.findall(all_sent_to(tab)))


def test_the_pages_are_closed_from_the_deal_until_ones_own_hand_is_over(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    assert statuses(ann) == statuses(bob) == {403}
    assert f"/t/{ann.code}" in ann.browser.get("/hands/").html.values("href")
    crowd.hand(ann, "145555")
    assert (statuses(ann), statuses(bob)) == ({200}, {403})
    assert bob.browser.post("/hands/1/0/again").status == 403
    bob.leave()
    assert statuses(bob) == {200}


def test_they_are_open_in_a_waiting_room_and_against_bots(site, crowd):
    assert statuses(crowd.table("Ann Bob")[0]) == {200}
    (cy,) = crowd.table("Cy")
    assert cy.send({"type": "AddBot", "strength": "perfect"}) is None
    site.script("1 6")
    cy.tap("Start")
    assert cy.catch_up().offers("Roll")
    assert statuses(cy) == {200}


def test_they_are_closed_at_a_dealer_table_with_other_people(site, crowd):
    tabs = crowd.table("Ann Bob", "dealer_table")
    assert statuses(tabs[0]) == {200}
    for tab in tabs:
        tab.tap("Ready")
    assert statuses(tabs[0]) == {403}


def test_practice_goes_on_without_hints_until_the_hand_is_played(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    practice = ann.browser.start_table("practice")
    crowd.roll(practice, "123356 4556")
    practice.tap("Keep", faces=[1, 6])
    practice.sees("No hints just now")
    assert not re.search("data-prices|best keep|That cost", all_sent_to(practice))
    crowd.hand(ann, "145555")
    practice.catch_up().sees("Coach’s best keep")


def test_hints_come_back_by_themselves_once_the_hand_is_played(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    practice = ann.browser.start_table("practice")
    crowd.roll(practice, "123356")
    practice.sees("You have a hand to play")
    crowd.hand(ann, "145555")
    site.heartbeat()
    practice.sees("Coach’s best keep")
