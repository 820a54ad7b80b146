"""What a move costs, in things that can be counted."""

import json
import statistics

import pytest
from django.test import Client

from tables.screens.fragments import Fragment
from tables.storage import codec, store

pytestmark = pytest.mark.one_process


@pytest.fixture
def calls(monkeypatch):
    def calls(owner, name):
        real, made = getattr(owner, name), []

        def counted(*arguments, **more):
            made.append(arguments)
            return real(*arguments, **more)

        monkeypatch.setattr(owner, name, counted)
        return made

    return calls


def play_hands(crowd, tabs):
    for tab in tabs:
        crowd.roll(tab, "145523")
        crowd.server.script("6666")
        tab.tap("Keep", faces=[1, 4])
        tab.tap("Keep", faces=tab.dice)


def test_a_hand_like_an_earlier_one_runs_no_template_and_decodes_no_state(crowd, calls):
    ann, *_, dee = tabs = crowd.game("Ann Bob Cy Dee")
    play_hands(crowd, tabs)
    for tab in tabs:
        tab.tap("Ready")
    for tab in tabs:
        tab.catch_up()
    rendered, decoded = calls(Fragment, "render"), calls(codec, "load_state")
    play_hands(crowd, [ann])
    assert dee.catch_up().log.count("Ann scores 24.") == 2
    assert (rendered, decoded) == ([], [])


def test_added_entropy_sends_nothing_and_no_page_reads_the_database_for_it(crowd, calls):
    ann, bob = tabs = crowd.game("Ann Bob")
    roll, heard = ann.command("Roll"), len(bob.catch_up().messages)
    read = calls(store, "read")
    for tab in tabs:
        assert tab.send({"type": "AddEntropy", "round": 2, "entropy": "a" * 32}) is None
    assert ann.send(roll) is None
    bob.sees("Ann rolls")
    assert [message["type"] for message in bob.messages[heard:]] == ["Reply", "Changed"]
    assert read == []


def test_the_median_update_is_within_two_kilobytes(crowd):
    *_, dee = tabs = crowd.game("Ann Bob Cy Dee")
    heard = len(dee.catch_up().messages)
    play_hands(crowd, tabs)
    updates = [message for message in dee.messages[heard:] if message.get("log")]
    assert len(updates) == 12
    assert statistics.median(len(json.dumps(update)) for update in updates) <= 2000


def test_a_player_hears_of_their_move_in_one_message(crowd):
    ann, _ = crowd.game("Ann Bob")
    roll, heard = ann.command("Roll"), len(ann.catch_up().messages)
    assert ann.send(roll) is None
    assert [message["type"] for message in ann.messages[heard:]] == ["Changed"]


def test_a_reload_sends_nothing_to_anyone_else(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    heard = len(ann.catch_up().messages)
    site.hang_up(bob)
    bob.connect()
    assert [it for it in ann.catch_up().messages[heard:] if it.get("regions")] == []


def test_a_stranger_at_home_costs_no_query(db, client, django_assert_num_queries):
    client.get("/")
    with django_assert_num_queries(0):
        assert Client().get("/").status_code == 200
