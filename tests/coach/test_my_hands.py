"""My hands, from hands played at a real server."""

import csv
import json
import re
from functools import partial
from io import StringIO

import pytest

from coach.review import history
from tests.support.crowd import at_once
from tests.tables.friends.recap.harness import read_workbook


def practise(crowd, name, *hands, target="none"):
    """Roll each of these, and keep it whole."""
    tab = crowd.person(name).start_table("practice")
    assert tab.send({"type": "Choose", "target": target, "hide_hint": True}) is None
    for hand in hands:
        crowd.hand(tab, hand)
    return tab


def costs(page):
    return re.findall(r"Cost (\S+ (?:points|chips|in Win))", page.text)


def tries(page):
    return [action for action in page.html.values("action") if action.endswith("again")]


def downloaded(tab, query=""):
    return json.loads(tab.browser.get(f"/hands/hands.json{query}").source)["hands"]


def test_a_newcomer_is_offered_practice(site, crowd):
    ann = crowd.person("Ann")
    assert "No hands yet" in ann.get("/hands/").text
    assert json.loads(ann.get("/hands/hands.json").source) == {"hands": []}


def test_mistakes_come_worst_first_each_beside_the_best_keep(site, crowd):
    ann = practise(crowd, "Ann", "146633", "146611", "146666", "146622")
    page = ann.browser.get("/hands/")
    assert costs(page) == ["6.2 points", "4.2 points", "2.2 points"]
    labels = page.html.values("aria-label")
    yours = labels.index("Rolled 1 4 6 6 1 1, keeping 1 4 6 6 1 1")
    assert labels[yours + 1] == "Rolled 1 4 6 6 1 1, keeping 1 4 6 6"


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("none", "The best keep’s Average is 20.2, against 16.0 by keeping them all."),
        (20, "The best keep’s Win is 58.3%, against 0% by keeping them all."),
    ],
)
def test_a_mistake_is_explained_by_the_keep_that_the_player_made(site, crowd, target, said):
    assert said in practise(crowd, "Ann", "146622", target=target).browser.get("/hands/").text


def test_every_hand_comes_latest_first(site, crowd):
    page = practise(crowd, "Ann", "146633", "146666").browser.get("/hands/?show=all")
    assert re.findall(r"Scored (\S+)", page.text) == ["1·4·24", "18"]


def test_the_summary_splits_luck_from_play_and_charts_accuracy(site, crowd):
    text = practise(crowd, "Ann", "146622", "146666").browser.get("/hands/").text
    assert "Expected18.7Luck+3.4Play−2.1Result20.0" in text
    assert "Accuracy 50 out of 100 A first guess" in text
    hands = ["146622"] * 5 + ["146666"] * 5
    assert " 0 100 Oldest" in practise(crowd, "Bob", *hands).browser.get("/hands/").text


def test_each_game_has_its_own_terms_and_can_be_seen_alone(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "146622")
    crowd.hand(bob, "146611")
    practice = ann.browser.start_table("practice")
    assert practice.send({"type": "Choose", "target": 20}) is None
    crowd.hand(practice, "146622")
    units = sorted(cost.partition(" ")[2] for cost in costs(ann.browser.get("/hands/")))
    assert units == ["chips", "in Win"]
    assert [cost[-5:] for cost in costs(ann.browser.get("/hands/?game=pot"))] == ["chips"]
    assert [hand["game"] for hand in downloaded(ann)] == ["practice", "pot"]
    (hand,) = downloaded(bob, "?game=pot")
    assert (hand["to_beat"], hand["still_to_roll"], hand["result"]) == (16, 0, -10)


def test_a_hand_against_the_dealer_counts_its_own_keeps_only(site, crowd):
    ann = crowd.person("Ann").start_table("dealer")
    site.script("146666")
    ann.tap(ann.catch_up().offers("Roll", "Deal", "Ready")["type"])
    (hand,) = downloaded(ann)
    assert (hand["game"], hand["stake"], hand["result"]) == ("dealer", 50, 75)
    page = ann.browser.get("/hands/?show=all")
    assert "Kept for you" in page.text
    assert "Accuracy" not in page.text


def test_a_race_is_judged_by_the_chance_of_winning_it(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    assert ann.send({"type": "SetOptions", "race": True}) is None
    bob.tap("Ready")
    site.script("1 6")
    ann.tap("Start")
    crowd.hand(ann, "146622")
    assert costs(ann.browser.get("/hands/?game=race")) == ["12.1% in Win"]
    (hand,) = downloaded(ann)
    assert (hand["game"], hand["unit"], hand["stake"]) == ("race", "win", None)
    # The exact chance for the first to roll in a race to 100.
    assert hand["expected"] == pytest.approx(0.685415, abs=0.01)
    again = ann.browser.post(f"/hands/{hand['hand']}/0/again")
    practice = ann.browser.open(again.headers["Location"].removeprefix("/t/"))
    practice.tap("Keep", faces=practice.dice)
    practice.sees("Needing 100, while a rival needs 100")
    practice.sees("That cost 12.1% in Win")


def test_hands_on_one_phone_are_listed_with_the_name_that_played_them(site, crowd):
    phone = crowd.person("<i>Ann</i>").start_table("phone")
    site.script("1 6")
    phone.tap("Start")
    crowd.hand(phone, "146622")
    assert "One phone · <i>Ann</i> No score yet" in phone.browser.get("/hands/").text


def test_a_guest_on_one_phone_has_their_own_luck_and_play_and_no_part_in_accuracy(site, crowd):
    phone = crowd.person("Ann").start_table("phone")
    site.script("6 1")
    phone.tap("Start")
    crowd.hand(phone, "146622")
    text = phone.browser.get("/hands/").text
    assert "They kept" in text
    assert "Accuracy" not in text
    crowd.hand(phone, "146666")
    text = phone.browser.get("/hands/").text
    assert re.search("Accuracy 100 .* last 1 decision.* Other people’s hands", text)
    assert re.findall(r"One phone · ([\w ]+) 1 hand", text) == ["Ann", "Player 2"]


def test_only_their_owner_sees_hands_or_tries_them_again(site, crowd):
    page = practise(crowd, "Ann", "146622").browser.get("/hands/")
    assert "no-store" in page.headers["Cache-Control"]
    bob = crowd.person("Bob")
    assert "No hands yet" in bob.get("/hands/").text
    assert bob.post(*tries(page)).status == 404


def test_try_again_sets_the_position_up_in_practice_and_adds_no_hand(site, crowd):
    ann = practise(crowd, "Ann", target=20)
    crowd.roll(ann, "146623 2256")
    ann.tap("Keep", faces=[1, 4])
    ann.tap("Keep", faces=ann.dice)
    before = downloaded(ann)
    again = next(each for each in tries(ann.browser.get("/hands/")) if each.endswith("/1/again"))
    assert ann.browser.post(again).headers["Location"] == f"/t/{ann.code}"
    ann.sees("Again · Chasing 20")
    assert ann.dice == [2, 2, 5, 6]
    assert ann.log[-1].endswith("You try a roll again: 2, 2, 5, 6.")
    assert "Kept: 1 4" in ann.html.values("aria-label")
    site.script("666")
    ann.tap("Keep", faces=[6])
    ann.tap("Keep", faces=[6, 6, 6])
    ann.sees("beating 20")
    assert downloaded(ann) == before


def test_a_browser_cannot_set_up_dice_of_its_own(site, crowd):
    ann = practise(crowd, "Ann")
    assert ann.send({"type": "TryAgain", "hand": {"roll": [1, 4, 6, 6, 6, 6]}, "situation": {}})
    assert ann.catch_up().dice == []


def test_odd_addresses_get_a_page_or_a_404(site, crowd):
    ann = practise(crowd, "Ann", "146622").browser
    for query in "page=0", "page=x", "page=99", "game=%00", "before=x", "before=" + "9" * 40:
        assert costs(ann.get(f"/hands/?{query}")) == ["4.2 points"]
    (again,) = tries(ann.get("/hands/"))
    for address in again.replace("/0/", "/5/"), f"/hands/{'9' * 40}/0/again":
        assert ann.post(address).status == 404
    assert ann.get(again).status == 405


def test_all_downloads_hold_the_same_hands_and_a_name_stays_text(site, crowd):
    ann = practise(crowd, "=1+1")
    crowd.roll(ann, "123466 25")
    ann.tap("Keep", faces=[1, 4, 6, 6])
    ann.tap("Keep", faces=[2, 5])
    (hand,) = downloaded(ann)
    assert hand["expected"] + hand["luck"] - hand["cost"] == pytest.approx(hand["result"])
    assert (hand["name"], hand["score"], hand["rolls"][1]["best"]) == ("=1+1", 19, [5])
    response = ann.browser.get("/hands/hands.csv")
    assert "attachment" in response.headers["Content-Disposition"]
    rows = list(csv.DictReader(StringIO(response.source.removeprefix("\ufeff"))))
    assert [(row["name"], row["kept"], row["roll"], row["keep"], row["best"]) for row in rows] == [
        ("'=1+1", "", "123466", "1466", "1466"),
        ("'=1+1", "1466", "25", "25", "5"),
    ]
    assert [float(row["keep_cost"]) for row in rows] == [0, pytest.approx(1.5)]
    assert (rows[0]["ended_at"], rows[0]["variant"]) == (hand["ended_at"], "1-4")
    first, _ = read_workbook(ann.browser.get("/hands/hands.xlsx"))
    assert (first["name"], first["roll"], first["variant"]) == ("=1+1", 123466, "1-4")
    assert first["ended_at"].isoformat().startswith(hand["ended_at"][:13])


def test_past_the_limit_older_hands_are_a_link_away(site, crowd, monkeypatch):
    monkeypatch.setattr(history, "AT_A_TIME", 2)
    ann = practise(crowd, "Ann", "146611", "146622", "146633")
    page = ann.browser.get("/hands/")
    assert "2 hands at a time" in page.text
    assert costs(page) == ["4.2 points", "2.2 points"]
    (older,) = (link for link in page.html.values("href") if link.startswith("?before="))
    assert costs(ann.browser.get(f"/hands/{older}")) == ["6.2 points"]
    assert [hand["score"] for hand in downloaded(ann, older)] == [14]


def test_the_offer_of_practice_carries_no_name_that_could_be_out_of_date(site, crowd):
    ann = crowd.person("Ann").start_table().browser
    fields = ann.get("/hands/").html.values("name")
    assert "name" not in fields
    code = ann.post("/", go="practice").headers["Location"].removeprefix("/t/")
    assert site.seated(code) == ["Ann"]


def test_a_mistake_opens_in_the_explorer(site, crowd):
    ann = practise(crowd, "Ann", "146622").browser
    (link,) = (it for it in ann.get("/hands/").html.values("href") if "roll=" in it)
    page = ann.get(link)
    assert "A mistake from My hands" in page.text
    assert "Keeping them all cost 4.2 points." in page.text
    assert "from=" not in "".join(page.html.values("data-copy"))


def test_try_again_tapped_twice_opens_one_table_with_the_position(site, crowd):
    tab = practise(crowd, "Ann", "146622")
    tab.leave()
    again = partial(tab.browser.post, *tries(tab.browser.get("/hands/")))
    (address,) = {answer.headers["Location"] for answer in at_once(again, again)}
    assert site.events(address.removeprefix("/t/")).count("TriedAgain") == 1
