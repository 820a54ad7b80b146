"""Whatever comes over a socket, its sender gets a short reason and nothing changes."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tables.live.messages import LONGEST
from tests.support.client import PATIENCE
from tests.support.cookies import player_id

GARBLED = "That message is not one that this table understands."
TOO_LONG = "A message can be 4 KB at most."


@pytest.fixture
def ann_and_bob(crowd):
    """Ann has rolled, and is to keep."""
    ann, bob = crowd.game("Ann Bob")
    crowd.roll(ann, "123466")
    return ann, bob


@pytest.fixture
def refused(site, ann_and_bob):
    def refused(tab, message):
        before = site.stored()
        reason = tab.send(message)
        assert reason, f"{message!r} was accepted"
        assert len(reason) < 80
        assert site.stored() == before
        return reason

    yield refused
    ann, bob = ann_and_bob
    ann.tap("Keep", faces=[1])
    bob.sees("Ann keeps a 1.")


def test_what_is_not_json_is_refused(ann_and_bob, refused):
    ann, _ = ann_and_bob
    for text in ("", " ", "roll", "{", '{"type": "Ping"} x', "\x00", "NaN", '"\\ud800"', "🎲"):
        assert refused(ann, text) == GARBLED


def test_json_of_the_wrong_shape_is_refused(ann_and_bob, refused):
    ann, _ = ann_and_bob
    keep = ann.command("Keep", faces=[1])
    shapes = [None, 7, "Keep", [], [keep], {}, {"type": None}, {"type": "Win"}, {"type": "Keep"}]
    changes = [{"faces": "1"}, {"faces": [1.5]}, {"faces": [[1]]}, {"faces": [1] * 7}]
    changes += [{"faces": [True]}, {"faces": None}, {"step": "1"}, {"dice": [6, 6, 6, 6, 6]}]
    shapes += [keep | change for change in changes]
    shapes += [{"type": "React", "emoji": "<b>"}, {"type": "Echo", "token": 1}]
    for shape in shapes:
        assert refused(ann, json.dumps(shape)) == GARBLED


def test_binary_is_refused_even_when_it_spells_a_move(ann_and_bob, refused):
    ann, _ = ann_and_bob
    for data in (b"", b"\xff\x00", json.dumps(ann.command("Keep", faces=[1])).encode()):
        assert refused(ann, data) == GARBLED


def test_deep_nesting_is_refused(ann_and_bob, refused):
    ann, _ = ann_and_bob
    deep = "[" * 2000 + "]" * 2000
    for text in (deep, "[" * LONGEST, f'{{"faces": {deep}, "type": "Keep"}}', '{"a":' * 800):
        assert refused(ann, text) == GARBLED


def test_a_message_of_exactly_four_kilobytes_is_obeyed(ann_and_bob):
    ann, bob = ann_and_bob
    assert ann.send(json.dumps(ann.command("Keep", faces=[4])).ljust(4096)) is None
    bob.sees("Ann keeps a 4.")


def test_a_longer_message_is_refused(ann_and_bob, refused):
    ann, _ = ann_and_bob
    keep = json.dumps(ann.command("Keep", faces=[1]))
    for text in (keep.ljust(4097), "é" * 2049, keep.ljust(64 * 1024)):
        assert refused(ann, text) == TOO_LONG


def test_a_message_over_64_kilobytes_ends_only_its_own_socket(site, ann_and_bob, refused):
    ann, _ = ann_and_bob
    other_tab, before = ann.browser.open(ann.code), site.stored()
    with pytest.raises((ConnectionError, ConnectionClosed)):
        other_tab.send(json.dumps(ann.command("Keep", faces=[1])).ljust(64 * 1024 + 1))
    assert site.stored() == before


def test_a_keep_of_no_dice_or_of_dice_that_are_not_there_is_refused(ann_and_bob, refused):
    ann, _ = ann_and_bob
    for faces in ([], [5], [1, 1], [6, 6, 6], [0], [7], [-1], [2**62]):
        assert "di" in refused(ann, ann.command("Keep", faces=faces))


def test_a_move_out_of_turn_is_refused_whichever_seat_it_names(ann_and_bob, refused):
    ann, bob = ann_and_bob
    for seat in (1, 2):
        assert refused(bob, ann.command("Keep", faces=[1], seat=seat)) == "It is not your turn."


def test_a_watcher_can_do_nothing(crowd, ann_and_bob, refused):
    ann, bob = ann_and_bob
    watcher = crowd.person("Wes").open(ann.code)
    commands = [ann.command("Keep", faces=[1]), bob.command("React"), {"type": "Start"}]
    commands += [{"type": "Kick", "seat": 2}, {"type": "Ready", "ready": True, "check": 1}]
    for command in commands:
        assert refused(watcher, command) == "You have no seat at this table."


def test_a_browser_cannot_send_what_comes_from_the_server_or_from_forms(site, ann_and_bob, refused):
    _, bob = ann_and_bob
    site.now += 61
    for command in (
        {"type": "Tick"},
        {"type": "Attendance", "online": [player_id(bob.browser.cookies)]},
        {"type": "Join", "name": "\u202e", "colour": "x"},
        {"type": "UpdateProfile", "name": ""},
        {"type": "Leave"},
        {"type": "table.updated"},
    ):
        assert refused(bob, command) == GARBLED


def test_a_move_from_an_earlier_round_is_refused(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    old_roll = ann.command("Roll")
    crowd.hand(ann, "146666")
    crowd.roll(bob, "222222")
    ann.tap("Ready")
    bob.tap("Ready")
    assert ann.command("Roll") == old_roll | {"round": old_roll["round"] + 1}
    before = site.stored()
    assert ann.send(old_roll) == "The game has moved on since that tap."
    assert site.stored() == before


@pytest.mark.parametrize("version", ["", "-1", "x", "%00", "%ff", "9" * 9, "9" * 5000, "%C2%B2"])
def test_a_page_is_set_right_whatever_version_it_claims(crowd, version):
    (ann,) = crowd.table("Ann")
    with ann.browser.socket(f"/t/{ann.code}/socket?version={version}", ann.browser.url) as socket:
        first = json.loads(socket.recv(PATIENCE))
    assert first["version"] == ann.version
    assert {name: html for name, _, html in first["regions"]} == ann.regions
