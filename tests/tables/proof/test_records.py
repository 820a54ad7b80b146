"""A round's record at a real server: who gets it, and not before its time."""

import json

import pytest

from tables.models import Table
from tables.proof.record import read_record
from tables.rules.dice import SeededDice


def all_that_was_sent(tab):
    pages = (tab.browser.get(f"/t/{tab.code}{rest}").source for rest in ("", "/tv", "/dice/1.json"))
    return json.dumps(tab.catch_up().messages) + "".join(pages)


def test_no_page_or_message_holds_a_seed_before_its_round_is_over(crowd):
    ann, bob = tabs = crowd.game("Ann Bob")
    dice = SeededDice(bytes(Table.objects.get().secret))
    crowd.hand(ann, "145555")
    crowd.roll(bob, "146666")
    for tab in tabs:
        assert dice.seed(1).hex() not in all_that_was_sent(tab)
    bob.tap("Keep", faces=bob.catch_up().dice)
    sent = all_that_was_sent(ann)
    assert dice.seed(1).hex() in sent
    assert dice.seed(2).hex() not in sent
    assert dice.secret.hex() not in sent


def test_the_record_names_the_players_and_holds_the_bytes_that_they_added(crowd):
    ann, bob = crowd.table("Ann Bob")
    assert bob.send({"type": "AddEntropy", "round": 1, "entropy": "ab" * 16}) is None
    bob.tap("Ready")
    ann.tap("Start")
    ann.leave()
    response = ann.browser.get(f"/t/{ann.code}/dice/1.json")
    record = read_record(response.source.encode())
    assert (record.names, record.entropy) == ({1: "Ann", 2: "Bob"}, {2: "ab" * 16})
    assert f"midnight-{ann.code}-round-1.json" in response.headers["Content-Disposition"]


@pytest.mark.parametrize("round_id", [0, 2, 10, 10**30])
def test_there_is_no_record_of_a_round_that_has_not_been_played(crowd, round_id):
    ann, _ = crowd.between_rounds("Ann Bob")
    assert ann.browser.get(f"/t/{ann.code}/dice/{round_id}.json").status == 404


def test_a_stranger_gets_no_record(crowd):
    ann, _ = crowd.between_rounds("Ann Bob")
    assert crowd.person("Zed").get(f"/t/{ann.code}/dice/1.json").status == 404


def test_asking_for_a_seat_is_not_enough_for_a_record(crowd):
    ann, _ = crowd.between_rounds("Ann Bob")
    zed = crowd.person("Zed")
    zed.knock(ann.code)
    assert zed.get(f"/t/{ann.code}/dice/1.json").status == 404
    ann.tap("Answer", let_in=True)
    assert zed.get(f"/t/{ann.code}/dice/1.json").status == 200
