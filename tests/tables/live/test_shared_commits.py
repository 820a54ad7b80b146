"""Moves that wait together share a commit, and each still stands or falls alone."""

import asyncio

import msgspec
import pytest
from django.db import IntegrityError, OperationalError, connection, connections, transaction
from django.test.utils import CaptureQueriesContext

from tables.live import dispatch, messages
from tables.models import Table, sql
from tables.rules.values import Refused
from tables.storage import codec, store
from tables.storage.attempts import OutcomeUnknown
from tables.storage.store import NeedsOwnTransaction, QueuedCommand, Update
from tests.support.cookies import player_id
from tests.support.crowd import at_once

pytestmark = pytest.mark.one_process


def queued(tab, kind, **fields):
    text = msgspec.json.encode(tab.command(kind, **fields)).decode()
    return QueuedCommand(
        tab.code, messages.read_command("friends", text), player_id(tab.browser.cookies)
    )


@pytest.fixture
def rolls(crowd):
    """The first move at each of three tables."""
    return [queued(crowd.game("Ann Bob")[0], "Roll") for _ in range(3)]


def together(site, batch):
    async def play():
        playing = (dispatch.play(each.code, each.command, each.sender) for each in batch)
        return await asyncio.gather(*playing, return_exceptions=True)

    return [type(outcome) for outcome in site.run(play())]


def rolled(site, batch):
    return [site.events(each.code).count("Rolled") for each in batch]


def test_any_number_of_moves_take_three_statements(rolls):
    with CaptureQueriesContext(connection) as queries:
        assert all(isinstance(outcome, Update) for outcome in store.apply_together(rolls))
    assert sum("tables_" in query["sql"] for query in queries) == 3


def test_a_refusal_and_a_broken_table_undo_no_other_move(site, rolls):
    first, broken, last = rolls
    row = Table.objects.filter(code=broken.code)
    whole = row.get().snapshot
    row.update(snapshot="{")
    outcomes = together(site, [first, first, broken, last])
    row.update(snapshot=whole)
    assert outcomes == [Update, Refused, msgspec.DecodeError, Update]
    assert rolled(site, rolls) == [1, 0, 1]


def test_a_move_that_the_database_rejects_undoes_no_other(site, rolls):
    row = Table.objects.get(code=rolls[1].code)
    row.events.create(version=row.version + 1, position=0, kind="InTheWay", format=1, data="{}")
    assert together(site, rolls) == [Update, IntegrityError, Update]
    assert rolled(site, rolls) == [1, 0, 1]
    assert site.state(row.code).turn.hand.step == 0
    row.events.filter(kind="InTheWay").delete()


def test_moves_are_not_tried_again_when_their_commit_may_have_been_made(site, rolls, monkeypatch):
    wrapper = type(connections["default"])
    commit = wrapper._commit

    def unanswered(self):
        commit(self)
        raise OperationalError("the connection was lost")

    with monkeypatch.context() as patch:
        patch.setattr(wrapper, "_commit", unanswered)
        # SQLite has no connection to lose, so its error means that the commit was not made.
        error = OperationalError if connection.vendor == "sqlite" else OutcomeUnknown
        assert together(site, rolls) == [error] * 3
    assert rolled(site, rolls) == [1, 1, 1]


def test_moves_at_one_table_follow_each_other_within_a_commit(site, crowd, monkeypatch):
    tabs = crowd.between_rounds("Ann Bob Cy")
    batch = [queued(tab, "Ready") for tab in tabs]
    monkeypatch.setattr(sql, "MOST_EVENTS", 1)
    assert together(site, batch) == [Update] * 3
    tabs[0].sees("Round 2")
    assert site.state(tabs[0].code).pot == 30
    assert site.faults(tabs[0].code) == []


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock for all tables.")
def test_a_table_that_is_held_elsewhere_keeps_no_other_waiting(rolls):
    with transaction.atomic():
        store.lock(rolls[1].code)
        (outcomes,) = at_once(lambda: store.apply_together(rolls))
    assert list(map(type, outcomes)) == [Update, NeedsOwnTransaction, Update]


def test_a_remembered_state_is_not_trusted_over_the_database(site, rolls):
    """As when another process has moved, or a backup has brought the same version back."""
    code = rolls[0].code
    elsewhere = site.state(code).but(round_id=7)
    Table.objects.filter(code=code).update(snapshot=codec.dump(elsewhere))
    assert together(site, rolls[:1]) == [Refused]
    assert site.state(code) == elsewhere
