"""Check these dice, over plain HTTP, and its agreement with `manage.py verify`."""

import hashlib
import hmac
import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PARTY_HOST
from tests.browser.players import gather
from tests.browser.screens import check
from tests.support.server import Server, manage
from tests.tables.proof.records import MALFORMED, honest_record, verdicts

RESTORED = "The site was restored from a backup."


@pytest.fixture
def guest(server, person):
    return lambda name: person(name, base_url=f"http://{PARTY_HOST}:{server.port}")


@pytest.fixture
def module(guest):
    """Calls a function of one of our scripts, on a page that has no `crypto.subtle`."""
    page = guest("Ann").page
    page.goto("/")
    assert page.evaluate("crypto.subtle") is None
    script = """async ([file, name, calls]) => {
        const called = (await import(`/static/js/${file}`))[name];
        return calls.map(values => called(...values));
    }"""
    return lambda file, name, calls: page.evaluate(script, [file, name, calls])


def play_a_fair_round(ann, bob):
    bob.tap("Ready")
    ann.tap("Start game")
    expect(ann.log).to_contain_text("Round 1.")
    play_the_hands(ann, bob)


def play_the_hands(ann, bob):
    expect(ann.button("Roll 6 dice").or_(ann.page.get_by_text("Waiting for Bob"))).to_be_visible()
    for player in (ann, bob) if ann.button("Roll 6 dice").count() else (bob, ann):
        player.tap("Roll 6 dice")
        expect(player.dice.or_(player.button("Ready")).first).to_be_visible()
        if player.dice.count():
            player.page.keyboard.type("123456\n")
    expect(ann.button("Ready")).to_be_visible()


def test_a_round_is_checked_in_the_browser_and_its_record_on_the_command_line(guest, tmp_path):
    ann, bob = guest("Ann"), guest("Bob")
    gather(ann, bob)
    promised = ann.page.locator("[data-hash]").get_attribute("data-hash")
    ann.from_the_menu("More", "Check these dice")
    ann.shows(promised)
    ann.tap("Close")
    play_a_fair_round(ann, bob)
    ann.tap("Check these dice")
    ann.shows("These dice were fair.")
    ann.shows("The seed matches the hash that this browser saw before the round.")
    check(ann)

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download the record").click()
    record = json.loads(download.value.path().read_text())
    assert (record["hash"], sorted(record["entropy"])) == (promised, ["1", "2"])
    verified = manage(tmp_path, "verify", download.value.path())
    assert (verified.returncode, "checks out" in verified.stdout) == (0, True)


def test_a_browser_whose_storage_has_filled_still_adds_its_bytes(guest):
    ann, bob = guest("Ann"), guest("Bob")
    ann.context.add_init_script("""
        localStorage.deals = "[]";
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
    """)
    gather(ann, bob)
    play_a_fair_round(ann, bob)
    ann.tap("Check these dice")
    ann.shows("These dice were fair.")


def test_a_guest_at_a_party_is_told_plainly_that_their_own_dice_were_fair(guest):
    ann, bob = guest("Ann"), guest("Bob")
    bob.join(ann.open("Throw a party"))
    ann.tap("Start game")
    for player in ann, bob:
        player.tap("Roll 6 dice")
        expect(player.dice).to_have_count(6)
        player.page.keyboard.type("123456\n")
    bob.sees("After round 1")
    bob.from_the_menu("More", "Check these dice")
    bob.shows("Your dice were fair.")
    expect(bob.page.locator(".rolls li")).to_have_text(["Bob", "Ann"])


def test_loaded_dice_are_found_out(server, guest):
    ann, bob = guest("Ann"), guest("Bob")
    gather(ann, bob)
    server.script("1 6 146666 146666")
    play_a_fair_round(ann, bob)
    bob.tap("Check these dice")
    bob.shows("These dice fail the check.")
    bob.shows("Some rolls do not follow from the seed.")


def test_a_record_that_holds_together_but_is_not_the_promised_one_is_found_out(guest):
    ann, bob = guest("Ann"), guest("Bob")
    gather(ann, bob)
    play_a_fair_round(ann, bob)
    ann.page.route("**/dice/1.json", lambda route: route.fulfill(json=honest_record(1)))
    ann.tap("Check these dice")
    ann.shows("The seed is not the one that was promised.")
    ann.shows("They are not the dice that this page showed you.")


@pytest.mark.parametrize(
    ("reloaded", "verdict"), [(False, "These dice fail the check."), (True, "no dice to check")]
)
def test_a_record_with_no_rolls_is_never_called_fair(guest, reloaded, verdict):
    ann, bob = guest("Ann"), guest("Bob")
    gather(ann, bob)
    play_a_fair_round(ann, bob)
    if reloaded:
        ann.page.reload()
    record = ann.page.evaluate("fetch(`${location.pathname}/dice/1.json`).then(it => it.json())")
    ann.page.route("**/dice/1.json", lambda route: route.fulfill(json=record | {"rolls": []}))
    ann.tap("Check these dice")
    ann.shows(verdict)
    expect(ann.page.locator("#proof .good:visible")).to_have_count(0)


def test_the_pages_checker_agrees_with_verify(module):
    records, expected = zip(*verdicts(), strict=True)
    formed = module("checker.js", "isRecord", [[record] for record in records])
    results = module("checker.js", "check", [[record] for record in records])
    assert expected == tuple(
        is_record and it["promised"] and {roll["follows"] for roll in it["rolls"]} == {True}
        for is_record, it in zip(formed, results, strict=True)
    )
    malformed = [[honest_record(1) | fields] for fields in MALFORMED]
    assert not any(module("checker.js", "isRecord", malformed))


def test_after_a_restore_the_round_goes_on_with_new_dice_and_the_next_is_fair(person, tmp_path):
    with Server(tmp_path / "data") as server:
        ann, bob = (person(name, base_url=server.url) for name in ("Ann", "Bob"))
        gather(ann, bob)
        bob.tap("Ready")
        ann.tap("Start game")
        expect(ann.log).to_contain_text("Round 1.")
        assert manage(server.data, "backup", str(tmp_path / "backup")).returncode == 0
        play_the_hands(ann, bob)
        assert manage(server.data, "restore", str(tmp_path / "backup")).returncode == 0
        for player in ann, bob:
            expect(player.log.get_by_role("listitem")).to_have_text([RESTORED])
        play_the_hands(ann, bob)
        ann.tap("Check these dice")
        ann.shows("The record holds together")
        ann.shows("restored from a backup during this round")
        ann.tap("Close")
        for player in ann, bob:
            player.tap("Ready")
        expect(ann.log).to_contain_text("Round 2.")
        play_the_hands(ann, bob)
        ann.tap("Check these dice")
        ann.shows("These dice were fair.")
        ann.shows("so its first hash was replaced")
        check(ann)
        for player in ann, bob:
            player.page.close()


def test_the_pages_hashes_agree_with_pythons_at_every_length(module):
    random = Random(7)
    key, texts = random.randbytes(32), [random.randbytes(length) for length in range(520)]
    hashes = module("sha256.js", "sha256", [[list(text)] for text in texts])
    assert list(map(bytes, hashes)) == [hashlib.sha256(text).digest() for text in texts]
    signed = module("sha256.js", "hmac", [[list(key), list(text)] for text in texts])
    assert list(map(bytes, signed)) == [hmac.digest(key, text, "sha256") for text in texts]
