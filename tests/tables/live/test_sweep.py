"""Who ticks a table, and what a bot's thinking holds up."""

import threading

import pytest
from django.db import connection

from tables.live import sweep
from tables.rules import bots
from tests.support.client import PATIENCE
from tests.support.crowd import at_once

pytestmark = pytest.mark.one_process


def test_each_due_table_is_claimed_by_one_of_many_sweeps(site, crowd):
    codes = [crowd.game("Ann Bob")[0].code for _ in range(3)]
    site.now += 61
    claims = at_once(*[sweep._claim_due] * 4)
    assert sorted(code for claim in claims for code in claim) == sorted(codes)


def test_a_table_that_a_dead_process_had_claimed_is_ticked_by_another(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    site.now += 61
    assert sweep._claim_due() == [ann.code]
    site.skip(0)
    assert "TimedOut" not in site.events(ann.code)
    site.skip(sweep.CLAIM)
    bob.sees("Ann runs out of time")


def test_a_bot_that_is_solving_holds_up_no_move_at_any_table(site, crowd, monkeypatch):
    (ann,) = crowd.table("Ann")
    ann.tap("AddBot", strength="perfect")
    site.script("6 1 123456")
    ann.tap("Start")
    site.skip(bots.BEFORE_ROLLING)
    ann.sees("rolls 1, 2, 3, 4, 5, 6")
    cy, dee = crowd.game("Cy Dee")
    begun, may_end, in_a_transaction = threading.Event(), threading.Event(), []

    def slow_solve(hand, terms):
        in_a_transaction.append(connection.in_atomic_block)
        begun.set()
        assert may_end.wait(PATIENCE)
        return hand.roll

    def play_meanwhile():
        assert begun.wait(PATIENCE)
        crowd.hand(cy, "145555")
        dee.sees("Cy scores 20")
        ann.tap("React", emoji="🔥")
        may_end.set()

    monkeypatch.setitem(bots.STRATEGIES, "perfect", slow_solve)
    at_once(lambda: site.skip(bots.PACE), play_meanwhile)
    ann.sees("scores 16")
    assert in_a_transaction == [False]
