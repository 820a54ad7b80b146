"""Switching notices on and off, and everything else that stops them."""

import json

import pytest

from tables.models import PushKey, Subscription
from tables.notifications import keys
from tests.support.crowd import at_once
from tests.support.devices import another_device, sign_out_the_other


def ask(browser, action, **fields):
    return json.loads(browser.post(f"/notices/{action}", **fields).source)


@pytest.fixture
def ann(crowd):
    return crowd.table("Ann")[0].browser


def test_the_key_is_made_once_though_many_ask_together(transactional_db):
    assert len(set(at_once(*[keys.public] * 4))) == PushKey.objects.count() == 1


def test_a_device_switches_on_and_off_and_a_second_tap_changes_nothing(ann, push):
    fields = push.subscribe(ann).fields
    before = list(Subscription.objects.values())
    assert ask(ann, "on", **fields) == ask(ann, "state", **fields) == {"on": True}
    assert list(Subscription.objects.values()) == before
    assert "get notices</dt><dd><div>A browser" in ann.get("/me/data/").source
    assert ask(ann, "off") == ask(ann, "off") == ask(ann, "state", **fields) == {"on": False}
    assert "get notices</dt><dd>None" in ann.get("/me/data/").source


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"endpoint": "https://example.test/a"}, "does not send to"),
        ({"p256dh": "B" * 87}, "cannot be used"),
        ({"p256dh": "é" * 87}, "cannot be used"),
        ({"auth": "short"}, "cannot be used"),
    ],
)
def test_a_bad_subscription_is_refused_in_words(ann, push, fields, words):
    assert words in ask(ann, "on", **push.new_receiver("Ann", "").fields | fields)["refused"]
    assert not Subscription.objects.exists()


def test_a_visitor_of_whom_nothing_is_stored_cannot_subscribe(crowd, push):
    answer = ask(crowd.person("Cy"), "on", **push.new_receiver("Cy", "").fields)
    assert "Sit down at a table" in answer["refused"]


def test_a_browser_that_becomes_another_player_stops_getting_the_first_ones_notices(
    ann, crowd, push
):
    bob = crowd.table("Bob")[0].browser
    assert ask(bob, "on", **push.subscribe(ann).fields) == {"on": True}
    assert Subscription.objects.get().player.name == "Bob"


def test_signing_out_stops_one_devices_notices_and_forget_me_stops_all(ann, crowd, push):
    laptop = another_device(crowd, ann)
    push.subscribe(ann)
    kept = push.subscribe(laptop, "laptop")
    sign_out_the_other(laptop)
    assert Subscription.objects.get().endpoint == kept.endpoint
    laptop.post("/me/")
    assert not Subscription.objects.exists()
