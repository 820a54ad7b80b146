"""Pages are told of a move after it is committed, and find out even if the telling fails."""

import asyncio
import json

import pytest
from django.db import OperationalError, connection, connections

from tables import circuit_breaker
from tables.live import consumer, messages, subscribers, sweep
from tables.models import Table
from tables.storage import changes, store
from tables.storage.attempts import MAYBE_SAVED, NOT_SAVED
from tests.support.crowd import at_once

pytestmark = pytest.mark.one_process


@pytest.fixture
def broadcasts(monkeypatch):
    """Puts a function in place of telling the pages. None puts the real one back."""
    real = subscribers.tell
    return lambda tell: monkeypatch.setattr(subscribers, "tell", tell or real)


async def lost(update):
    """On its way to every page but Ann's, which was the first to open."""
    for first in sorted(consumer.OPEN)[:1]:
        await consumer.OPEN[first]._hear(update)


def test_a_move_is_committed_before_anyone_is_told(crowd, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    roll, start = ann.command("Roll"), bob.catch_up().version
    draw, sent_and_stored = consumer.TableConsumer._draw, []

    async def checked(self, update, **how):
        # Another thread has another connection, which sees only what is committed.
        (stored,) = at_once(lambda: Table.objects.get().version)
        sent_and_stored.append((update.version, stored))
        await draw(self, update, **how)

    monkeypatch.setattr(consumer.TableConsumer, "_draw", checked)
    assert ann.send(roll) is None
    bob.sees("Ann rolls")
    assert sent_and_stored == [(start + 1, start + 1)] * 2


def test_a_failed_commit_tells_nobody_and_the_retry_rolls_the_same_dice(site, crowd, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    roll, before, heard = ann.command("Roll"), site.stored(), len(bob.catch_up().messages)
    save, saved = changes.save, []

    def watched(changes):
        saved.append([(change.state, change.entries) for change in changes])
        save(changes)

    def full_disk(self):
        raise OperationalError("the disk is full")

    monkeypatch.setattr(changes, "save", watched)
    # The retry comes faster than a finger, and would be taken for a tap queued behind the first.
    monkeypatch.setattr(circuit_breaker, "RESETS_AFTER", 0)
    with monkeypatch.context() as patch:
        patch.setattr(type(connections["default"]), "_commit", full_disk)
        # A server's error may stand for an answer that was lost. SQLite's cannot.
        assert ann.send(roll) == (NOT_SAVED if connection.vendor == "sqlite" else MAYBE_SAVED)
    assert "the disk is full" in site.complaints()
    assert site.stored() == before
    assert bob.send("")
    assert [message["type"] for message in bob.messages[heard:]] == ["Reply"]
    assert ann.dice == []

    assert ann.send(roll) is None
    bob.sees("Ann rolls")
    failed, retried = saved
    assert failed == retried


def test_a_lost_broadcast_repairs_itself_at_the_heartbeat(site, crowd, broadcasts):
    ann, bob = crowd.game("Ann Bob")
    told = len(bob.catch_up().log)
    broadcasts(lost)
    crowd.roll(ann, "123456")
    assert bob.send("")
    assert bob.version < ann.version
    site.heartbeat()
    bob.until(lambda: bob.version == ann.version)
    assert bob.log[told:] == ["Ann rolls 1, 2, 3, 4, 5, 6."]


def test_the_next_broadcast_brings_a_lost_one_with_it(site, crowd, broadcasts):
    ann, bob = crowd.game("Ann Bob")
    told = len(bob.catch_up().log)
    broadcasts(lost)
    crowd.roll(ann, "123456")
    broadcasts(None)
    site.script("2266")
    ann.tap("Keep", faces=[1, 4])
    bob.until(lambda: bob.version == ann.version)
    assert bob.log[told:] == [
        "Ann rolls 1, 2, 3, 4, 5, 6.",
        "Ann keeps 1, 4.",
        "Ann rolls 2, 2, 6, 6.",
    ]


def test_broadcasts_that_come_late_or_twice_repeat_nothing(site, crowd, broadcasts):
    ann, bob = crowd.game("Ann Bob")
    held = []

    async def hold(update):
        held.append(update)
        await lost(update)

    broadcasts(hold)
    crowd.hand(ann, "145555")
    broadcasts(None)
    for update in reversed(held * 2):
        site.run(subscribers.tell(update))
    bob.sees("Your turn")
    crowd.roll(bob, "146666")
    assert bob.log == bob.browser.get(f"/t/{bob.code}").log


def test_a_page_that_cannot_catch_up_holds_up_neither_the_mover_nor_the_rest(
    site, crowd, broadcasts, monkeypatch
):
    ann, bob, cy = crowd.game("Ann Bob Cy")
    broadcasts(lost)
    crowd.roll(ann, "123456")
    keep = ann.command("Keep", faces=[1, 4])
    cy.catch_up()
    broadcasts(None)

    def unreadable(code, since):
        raise OSError("it cannot be read")

    with monkeypatch.context() as patch:
        patch.setattr(store, "read", unreadable)
        assert ann.send(keep) is None
        cy.sees("Ann keeps")
        # Her reply may come before every page has been tried. The answer to her next cannot.
        assert ann.send("")
    assert "has a page that is behind" in site.complaints()
    site.heartbeat()
    bob.sees("Ann keeps")


def test_a_move_made_while_a_page_arrives_follows_its_first_screen(crowd, broadcasts, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    roll, read, tell = ann.command("Roll"), consumer.in_database, subscribers.tell
    committed = asyncio.Event()

    async def noted(update):
        committed.set()
        await tell(update)

    async def overtaken(*work):
        update = await read(*work)
        broadcasts(noted)
        ann.socket.send(json.dumps(roll))
        await committed.wait()
        return update

    monkeypatch.setattr(consumer, "in_database", overtaken)
    bob.browser.open(bob.code).sees("Ann rolls")


def test_the_log_neither_misses_nor_repeats_a_line_across_a_reconnection(site, crowd):
    ann, bob, cy = crowd.game("Ann Bob Cy")
    steady = cy.browser.open(cy.code)
    crowd.roll(ann, "145555")
    cy.catch_up().close()
    ann.tap("Keep", faces=ann.dice)
    crowd.roll(bob, "146666")
    cy.connect()
    bob.tap("Keep", faces=bob.dice)
    cy.close()
    cy.connect()
    assert "Bob scores 24, beating 20." in cy.log
    assert cy.log == steady.catch_up().log
    assert cy.regions == steady.regions


def test_a_page_that_wakes_is_current_and_its_next_tap_works(crowd, broadcasts):
    ann, bob = crowd.game("Ann Bob")
    broadcasts(lost)
    crowd.hand(ann, "145555")
    bob.socket.send('{"type": "Ping"}')
    bob.until(lambda: bob.offers("Roll"))
    assert bob.send(bob.offers("Roll")) is None


def test_a_browser_that_stops_reading_is_dropped_and_sent_nothing_more(site, crowd, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    frozen = bob.browser.open(bob.code)
    dropped, before = consumer.OPEN[max(consumer.OPEN)], site.stored()
    frozen.freeze()
    for _ in range(consumer.MISSED_HEARTBEATS + 1):
        assert dropped in consumer.OPEN.values()
        site.heartbeat(ann, bob)
    assert dropped not in consumer.OPEN.values()
    assert site.stored() == before

    queued = []

    async def queue(message):
        queued.append(message)

    monkeypatch.setattr(dropped, "base_send", queue)
    crowd.hand(ann, "145555")
    bob.sees("Ann scores 20")
    site.heartbeat(ann, bob)
    assert queued == []

    frozen.wake()
    frozen.until(lambda: not frozen.connected)
    assert frozen.socket.close_code == consumer.NOT_READING
    frozen.connect()
    assert frozen.log == bob.log


def test_talking_without_reading_does_not_keep_a_socket_open(site, crowd):
    (ann,) = crowd.table("Ann")
    ann.freeze()
    for _ in range(consumer.MISSED_HEARTBEATS + 1):
        ann.socket.send('{"type": "Echo", "token": "a guess"}')
        ann.socket.send('{"type": "Ping"}')
        site.heartbeat()
    assert consumer.OPEN == {}


def test_a_browser_that_answers_heartbeats_is_kept(site, crowd):
    (ann,) = crowd.table("Ann")
    for _ in range(3 * consumer.MISSED_HEARTBEATS):
        site.heartbeat(ann)
    assert ann.catch_up().connected


def test_an_echo_has_nine_seconds_to_come(site, crowd):
    (ann,) = crowd.table("Ann")
    ann.freeze()
    for _ in range(consumer.ECHO_EVERY + 9 // sweep.HEARTBEAT_EVERY - 1):
        site.heartbeat()
    ann.wake()
    ann.catch_up()
    for _ in range(consumer.MISSED_HEARTBEATS):
        site.heartbeat(ann)
    assert ann.catch_up().connected


def test_a_dead_phone_is_dropped_within_eighteen_seconds(site, crowd):
    (ann,) = crowd.table("Ann")
    ann.freeze()
    for _ in range(18 // sweep.HEARTBEAT_EVERY):
        site.heartbeat()
    assert consumer.OPEN == {}


def test_an_echo_that_nobody_asked_for_is_neither_refused_nor_counted(site, crowd, monkeypatch):
    monkeypatch.setattr(consumer, "NEWS_LASTS", 0)
    (ann,) = crowd.table("Ann")
    (socket,) = consumer.OPEN.values()
    site.heartbeat(ann)
    (token,) = (it["token"] for it in ann.messages if it["type"] == "Heartbeat")
    command = ann.command("SetPrivate", private=True)
    ann.socket.send(json.dumps({"type": "Echo", "token": token}))
    assert ann.send(command) is None
    assert socket.unanswered == 1


def test_every_third_heartbeat_wants_an_echo_and_only_a_quiet_page_gets_the_others(
    site, crowd, monkeypatch
):
    ann, _ = crowd.game("Ann Bob")

    def wanting_an_echo():
        heard = len(ann.catch_up().messages)
        for _ in range(6):
            site.heartbeat(ann)
        return [bool(it["token"]) for it in ann.messages[heard:] if it["type"] == "Heartbeat"]

    monkeypatch.setattr(consumer, "NEWS_LASTS", 3600)
    assert wanting_an_echo() == [True, True]
    monkeypatch.setattr(consumer, "NEWS_LASTS", 0)
    assert wanting_an_echo() == [False, False, True] * 2


def test_more_than_a_socket_takes_at_once_arrives_whole_and_before_its_close(site, crowd):
    (ann,) = crowd.table("Ann")
    (page,), long = consumer.OPEN.values(), messages.TurnedAway("x" * 900_000)

    async def say_it_and_go():
        for _ in range(3):
            await page.send(messages.write(long))
        await page.close()

    site.run(say_it_and_go())
    ann.until(lambda: not ann.connected)
    assert [message.get("reason") for message in ann.messages[-3:]] == [long.reason] * 3
    assert ann.socket.close_code == 1000
