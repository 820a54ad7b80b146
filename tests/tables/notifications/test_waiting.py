"""The notice that a table is waiting, all the way to a stand-in push service."""

import json
from datetime import timedelta
from queue import Queue

import pytest
from django.db.models import F

from tables.live import sweep
from tables.models import PushKey, SentNotice, Subscription
from tables.notifications import notices, outbox, waiting
from tests.support.client import PATIENCE
from tests.support.crowd import at_once

TURN, READY = "It is your turn", "Are you ready?"


def show(tab, on):
    tab.socket.send(json.dumps({"type": "Showing", "on": on}))
    tab.catch_up()


def a_minute_passes():
    SentNotice.objects.update(sent_at=F("sent_at") - timedelta(minutes=1))


@pytest.fixture
def bobs_turn(crowd, push):
    """Bob wants notices, and it has become his turn while his page is hidden."""
    ann, bob = crowd.game("Ann Bob")
    push.subscribe(bob.browser)
    show(bob, False)
    assert push.collect() == []
    crowd.hand(ann, "145555")
    return ann, bob


def test_a_site_where_nobody_asks_has_no_key_and_sends_nothing(site, crowd, push):
    ann, _ = crowd.game("Ann Bob")
    site.go_offline(ann)
    assert (push.collect(), PushKey.objects.count()) == ([], 0)


def test_a_turn_is_told_once_and_lasts_as_long_as_its_clock(site, push, bobs_turn):
    site.skip(20)
    ((name, content, headers),) = push.collect()
    code = bobs_turn[0].code
    assert (name, content["title"], content["path"]) == ("Bob", TURN, f"/t/{code}")
    assert int(headers["TTL"]) <= 40
    assert code not in str(headers)
    a_minute_passes()
    assert push.collect() == []


def test_a_second_notice_waits_for_its_minute_and_replaces_the_first(crowd, push, bobs_turn):
    (first,) = push.collect()
    crowd.hand(bobs_turn[1], "146666")
    assert push.collect() == []
    a_minute_passes()
    (second,) = push.collect()
    assert (second.content["title"], second.headers["Topic"]) == (READY, first.headers["Topic"])


def test_nothing_is_sent_while_any_page_at_the_table_is_showing(push, bobs_turn):
    other = bobs_turn[1].browser.open(bobs_turn[1].code)
    assert push.collect() == []
    show(other, False)
    assert push.titles() == [("Bob", TURN)]


def test_a_closed_page_is_told_but_a_reload_is_not(site, crowd, push):
    ann, _ = crowd.game("Ann Bob")
    push.subscribe(ann.browser)
    site.hang_up(ann)
    assert push.collect() == []
    site.end_the_grace(ann)
    assert push.titles() == [("Ann", TURN)]


def test_a_paused_table_and_a_lost_turn_wait_for_nobody(site, push, bobs_turn):
    bobs_turn[0].tap("Pause")
    assert push.collect() == []
    bobs_turn[0].tap("Pause")
    site.skip(60)
    assert push.collect() == []


def test_a_game_of_ones_own_sends_nothing(crowd, push):
    tab = crowd.person("Ann").start_table("practice")
    push.subscribe(tab.browser)
    show(tab, False)
    assert push.collect() == []


def test_a_party_waits_for_a_hand(crowd, push):
    ann, bob = crowd.table("Ann Bob", "party")
    push.subscribe(bob.browser)
    show(bob, False)
    assert push.collect() == []
    ann.tap("Start")
    assert push.titles() == [("Bob", TURN)]


def test_a_dealer_table_waits_once_somebody_else_is_ready(crowd, push):
    ann, bob = crowd.table("Ann Bob", "dealer_table")
    push.subscribe(bob.browser)
    show(bob, False)
    assert push.collect() == []
    ann.tap("Ready")
    assert push.titles() == [("Bob", READY)]
    bob.tap("Ready")
    a_minute_passes()
    assert push.titles() == [("Bob", TURN)]


def test_processes_that_find_a_notice_together_claim_it_once(bobs_turn):
    (table,) = waiting.unwatched()
    found = waiting.notices_at(table)
    assert sorted(map(len, at_once(*[lambda: notices.claim(found)] * 4))) == [0, 0, 0, 1]


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (307, 1), (429, 1), (500, 1)])
def test_only_a_dead_subscription_is_deleted_and_no_redirect_is_followed(
    push, bobs_turn, status, left
):
    push.status = status
    assert len(push.collect()) == 1
    assert (push.collect(), Subscription.objects.count()) == ([], left)


def test_a_stored_address_that_is_no_push_service_is_deleted_and_not_posted_to(
    push, bobs_turn, monkeypatch
):
    monkeypatch.setattr("tables.notifications.services.service_of", lambda endpoint: None)
    assert push.collect() == push.collect() == []
    assert not Subscription.objects.exists()


def test_a_hung_service_holds_up_no_move(site, crowd, push, bobs_turn):
    push.answering.clear()
    site.run(sweep.send_notices())
    assert push.asked.wait(PATIENCE)
    crowd.hand(bobs_turn[1], "146666")
    assert outbox.queue_for("stand-in").unfinished_tasks == 1


def test_a_hung_service_is_given_up_on(push, bobs_turn, monkeypatch, caplog):
    monkeypatch.setattr(outbox, "TIMEOUT", 0.05)
    push.answering.clear()
    push.collect()
    assert "push service (ReadTimeout)" in caplog.text
    assert push.url not in caplog.text


def test_a_full_queue_drops_notices_and_an_expired_one_is_not_sent(
    push, bobs_turn, monkeypatch, caplog
):
    (message,) = notices.claim(waiting.notices_at(*waiting.unwatched()))
    past = message.notice.until - timedelta(minutes=1)
    outbox.put(message.but(notice=message.notice.but(until=past)))
    assert push.collect() == []
    unserved = Queue(1)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "queue_for", lambda service: unserved)
        outbox.put(message)
        outbox.put(message)
    assert "Notices are being dropped" in caplog.text
