"""Watching without a seat: on a phone by a table's code, and a one-phone game on a big screen."""

import json
import re

import pytest

from tables.rules.seating.commands import PHRASES
from tests.support.client import PATIENCE


def big_screen_path(site, phone):
    (link,) = set(phone.html.values("data-copy"))
    return link.removeprefix(site.url)


def test_anyone_with_the_code_watches_the_dice_and_can_send_nothing(crowd):
    ann, _ = crowd.game("Ann Bob")
    ann.tap("SetPrivate", private=True)
    watcher = crowd.person("Wes").open(ann.code)
    crowd.roll(ann, "123456")
    watcher.sees("Ann rolls 1, 2, 3, 4, 5, 6.")
    assert all(words in watcher.html.text for words in ("Watching", "Ante 10", "Ask to join"))
    assert "Waiting for Ann to keep" in watcher.html.text
    assert (watcher.dice, watcher.html.values("data-command")) == ([], [])
    assert watcher.send(ann.command("Keep", faces=[1])) == "You have no seat at this table."


def test_they_watch_while_they_wait_to_be_let_in(crowd):
    ann, bob = crowd.game("Ann Bob")
    wes = crowd.person("Wes").join(ann.code)
    crowd.hand(ann, "145555")
    crowd.hand(bob, "146666")
    wes.until(lambda: "Bob takes the pot" in wes.html.text)
    assert "Waiting for Ann to let you in" in wes.html.text


def test_they_watch_a_full_table_until_a_seat_is_free(site, crowd):
    ann, *others = (crowd.person(name).start_table("open") for name in ("Ann", "Bob", "Cy", "Di"))
    site.script("1 6 6 6")
    site.skip(1.5)
    wes = crowd.person("Wes")
    assert f"/t/{ann.code}" in wes.post("/", name="Wes", code=ann.code).html.values("href")
    watcher = wes.open(ann.code)
    assert all(words in watcher.html.text for words in ("is full", "Waiting for Ann to roll"))
    others[0].leave()
    watcher.until(lambda: "is full" not in watcher.html.text)
    assert wes.knock(ann.code) is None


def test_a_phrase_flies_onto_everyones_felt_and_free_text_does_not(crowd):
    ann, bob = crowd.game("Ann Bob")
    assert {"Nice roll", "One more?"} <= set(PHRASES)
    assert all(phrase in bob.catch_up().html.text for phrase in PHRASES)
    assert bob.send({"type": "React", "emoji": "You stink"})
    bob.tap("React", emoji="Nice roll")
    cues = "".join(message.get("cues", "") for message in ann.catch_up().messages)
    assert ("Nice roll" in cues, "stink" in cues) == (True, False)


def test_a_big_screen_follows_a_one_phone_game_at_the_address_in_its_menu(site, crowd):
    phone, tv = crowd.person("Ann").start_table("phone"), crowd.person("Television")
    path = big_screen_path(site, phone)
    page = tv.get(path.lower())
    assert ("Player 2" in page.text, "Scan to join" in page.text) == (True, False)
    with tv.socket(*page.html.values("data-socket"), site.url) as socket:
        socket.recv(PATIENCE)
        site.script("1 6")
        phone.tap("Start")
        assert "Round 1" in socket.recv(PATIENCE)
        crowd.roll(phone, "123456")
        assert "1, 2, 3, 4, 5, 6" in json.loads(socket.recv(PATIENCE))["log"]
    phone.tap("Keep", faces=phone.dice)
    crowd.hand(phone, "146666")
    phone.tap("EndGame")
    assert "Square up" in tv.get(path.replace("/tv", "/night/tv")).text
    assert tv.get(f"/t/{phone.code}/night/tv").status == 204


@pytest.mark.parametrize("key", ["none", "wrong", "another game's"])
def test_no_other_address_shows_it(site, crowd, key):
    phone, other = (crowd.person(name).start_table("phone") for name in ("Ann", "Bob"))
    path = {
        "none": f"/t/{phone.code}/tv",
        "wrong": f"/t/{phone.code}/AAAAAAAAAA/tv",
        "another game's": big_screen_path(site, other).replace(other.code, phone.code),
    }[key]
    tv = crowd.person("Television")
    with tv.socket(f"{path}/socket", site.url) as socket:
        shown = [tv.get(path).text, socket.recv(PATIENCE)]
    assert all("A private game" in each and not re.search(r"\bAnn\b", each) for each in shown)
    assert big_screen_path(site, phone) not in tv.get(f"/t/{phone.code}").source
