"""One table whose stored state makes the code raise holds up nothing else."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tables.live import consumer, sweep
from tables.live.database import in_database
from tables.models import Connection, Table
from tests.support.client import PATIENCE

DAMAGE = {
    "not JSON": lambda row: {"snapshot": row.snapshot[:40]},
    "an unknown game": lambda row: {"game": "snap"},
    "a host with no seat": lambda row: {
        "snapshot": row.snapshot.replace('"who":{"seat":1,', '"who":{"seat":9,')
    },
}


@pytest.fixture(params=DAMAGE)
def broken(request, crowd):
    """The tab of a player at a table that broke in mid-round."""
    ann, _ = crowd.game("Ann Bob")
    row = Table.objects.get(code=ann.catch_up().code)
    Table.objects.filter(id=row.id).update(**DAMAGE[request.param](row))
    return ann


@pytest.fixture(autouse=True)
def the_broken_table_may_complain(site):
    yield
    site.daphne.until_serving(0)
    site.complaints()


def test_other_tables_and_their_clocks_carry_on(site, crowd, broken, monkeypatch):
    site.now += 1
    cy, dee = crowd.game("Cy Dee")
    # With a queue of one, the other table is reached only if the broken one is put off.
    monkeypatch.setattr(sweep, "BATCH", 1)
    site.skip(60)
    assert f"Table {broken.code} failed its tick" in site.complaints()
    site.skip(0)
    dee.sees("Cy runs out of time")
    site.heartbeat(cy, dee)
    crowd.hand(dee, "145555")
    cy.sees("Dee takes the pot")
    assert site.complaints() == ""


def test_work_whose_iterator_runs_out_fails_and_does_not_hang_the_sweep(site):
    with pytest.raises(RuntimeError, match="ran out"):
        site.run(in_database(next, iter(())))


def test_find_a_table_lists_the_others(crowd, broken):
    (cy,) = crowd.table("Cy")
    assert broken.browser.listed() == [cy.code]


def test_find_a_table_survives_a_table_that_can_be_read_but_not_drawn(site, crowd):
    crowd.table("Ann")
    Table.objects.update(**DAMAGE["a host with no seat"](Table.objects.get()))
    (cy,) = crowd.table("Cy")
    assert cy.browser.listed() == [cy.code]
    assert "cannot be listed" in site.complaints()


def test_its_players_can_rename_themselves_and_play_elsewhere(site, broken):
    broken.browser.name = "Annie"
    elsewhere = broken.browser.start_table()
    assert site.seated(elsewhere.code) == ["Annie"]


def test_its_players_are_given_a_reason_and_nothing_changes(site, broken):
    before = site.stored()
    assert broken.send(broken.offers("Roll"))
    assert site.stored() == before


def test_its_dead_connections_are_forgotten_and_not_tried_for_ever(site, broken):
    Connection.objects.update(expires_at=0)
    site.run(sweep.expire_dead_connections())
    site.complaints()
    assert not Connection.objects.exists()
    site.run(sweep.expire_dead_connections())
    assert site.complaints() == ""


def test_a_new_socket_to_it_is_closed_and_leaves_nothing_behind(site, crowd):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    Table.objects.update(snapshot="{")
    path = f"/t/{ann.code}/socket"
    with ann.browser.socket(path, site.url) as socket, pytest.raises(ConnectionClosed):
        socket.recv(PATIENCE)
    assert socket.close_code == consumer.BROKEN
    site.daphne.until_serving(0)
    assert not Connection.objects.exists()


@pytest.mark.one_process
def test_a_page_that_cannot_be_drawn_is_closed_and_set_right_when_it_returns(
    site, crowd, monkeypatch
):
    ann, bob = crowd.game("Ann Bob")
    roll, told = ann.command("Roll"), len(bob.catch_up().log)
    site.script("123456")
    with monkeypatch.context() as patch:
        patch.setattr("tables.live.messages.changed", lambda *_: 1 / 0)
        ann.socket.send(json.dumps(roll))
        for tab in (ann, bob):
            tab.until(lambda tab=tab: not tab.connected)
            assert tab.socket.close_code == consumer.BROKEN
    site.daphne.until_serving(0)
    assert consumer.OPEN == {}
    bob.close()
    bob.connect()
    assert bob.log[told:] == ["Ann rolls 1, 2, 3, 4, 5, 6."]
