"""Who is online, across tabs and dead processes."""

import time
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connections
from django.db.models import F

from tables.live import consumer, presence, sweep
from tables.models import Connection, Lease, sql
from tables.rules.seating.attendance import GRACE
from tests.support.cookies import player_id


def online(site, code):
    """Once the grace period of anyone who has no socket is over."""
    site.skip(GRACE)
    return [seat.who.name for seat in site.state(code).seating.seats if seat.online]


def age_the_leases():
    for model in (Connection, Lease):
        model.objects.update(expires_at=F("expires_at") - presence.LEASE - 1)


def move_to_another_process(tab):
    theirs = Connection.objects.filter(player=player_id(tab.browser.cookies))
    del consumer.OPEN[theirs.get().id]
    theirs.update(process="another")
    Lease.objects.create(process="another", expires_at=time.time() + presence.LEASE)


def test_a_player_is_online_until_their_last_tab_closes(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    second = bob.browser.open(bob.code)
    site.hang_up(bob)
    assert online(site, ann.code) == ["Ann", "Bob"]
    site.hang_up(second)
    assert online(site, ann.code) == ["Ann"]
    ann.sees("Offline")


def test_nobody_is_shown_a_reload_as_an_absence(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    visitor = crowd.person("Cy").open(ann.code)
    site.hang_up(bob)
    site.skip(GRACE - 1)
    assert "Offline" not in ann.catch_up().html.text
    assert "That's me" not in visitor.catch_up().html.text
    bob.connect()
    assert online(site, ann.code) == ["Ann", "Bob"]


def test_someone_who_sits_down_from_an_open_page_is_online(site, crowd):
    (ann,) = crowd.table("Ann")
    bob = crowd.person("Bob").open(ann.code)
    assert bob.browser.knock(ann.code) is None
    bob.sees("You sit down")
    assert online(site, ann.code) == ["Ann", "Bob"]


@pytest.mark.one_process
def test_the_players_of_a_dead_process_go_offline_when_its_lease_ends(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    site.heartbeat(ann, bob)
    move_to_another_process(bob)
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann", "Bob"]
    Lease.objects.filter(process="another").update(expires_at=0)
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann"]
    ann.sees("Offline")
    assert site.seated(ann.code) == ["Ann", "Bob"]
    assert Connection.objects.count() == 1


@pytest.mark.one_process
def test_an_outage_that_kept_every_process_from_renewing_puts_nobody_offline(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    site.heartbeat(ann, bob)
    move_to_another_process(bob)
    age_the_leases()
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann", "Bob"]


@pytest.mark.one_process
def test_an_outage_spares_a_socket_that_had_not_had_its_first_heartbeat(site, crowd):
    site.heartbeat()
    ann, bob = crowd.table("Ann Bob")
    move_to_another_process(bob)
    age_the_leases()
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann", "Bob"]
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann", "Bob"]


@pytest.mark.one_process
def test_a_renewal_that_waited_out_an_outage_runs_from_its_end(site, monkeypatch):
    presence.renew_lease()
    end = time.time() + presence.LEASE * 2

    def wait_out_the_outage(execute, *query):
        monkeypatch.setattr(presence, "time", SimpleNamespace(time=lambda: end))
        return execute(*query)

    with connections["default"].execute_wrapper(wait_out_the_outage):
        presence.renew_lease()
    assert Lease.objects.get().expires_at == end + presence.LEASE


@pytest.mark.one_process
def test_a_process_renews_one_lease_however_many_sockets_it_has(site, crowd):
    site.heartbeat(*crowd.table("Ann Bob Cy Dee"))
    sockets, lease = list(Connection.objects.order_by("id").values()), Lease.objects.get()
    site.heartbeat()
    assert list(Connection.objects.order_by("id").values()) == sockets
    assert Lease.objects.get().expires_at > lease.expires_at


def test_a_heartbeat_renews_the_lease(site, crowd):
    (ann,) = crowd.table("Ann")
    age_the_leases()
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann"]


def test_a_late_heartbeat_does_not_undo_a_departure(site, crowd):
    (ann,) = crowd.table("Ann")
    connection = presence.arrive(sql.table(ann.code), None)
    presence.depart(connection)
    presence.renew([connection])
    assert presence.abandoned() == [ann.code]


def test_a_socket_that_a_restore_has_expired_is_closed_at_its_next_heartbeat(site, crowd):
    (ann,) = crowd.table("Ann")
    Connection.objects.update(expires_at=0)
    site.heartbeat()
    ann.until(lambda: not ann.connected)


def test_a_socket_whose_lease_was_lost_is_closed_so_that_its_page_reconnects(site, crowd):
    (ann,) = crowd.table("Ann")
    age_the_leases()
    site.run(sweep.expire_dead_connections())
    site.heartbeat()
    ann.until(lambda: not ann.connected)
    ann.close()
    ann.connect()
    assert online(site, ann.code) == ["Ann"]


@pytest.mark.one_process
def test_a_departure_that_could_not_be_recorded_expires_too(site, crowd, monkeypatch):
    ann, bob = crowd.table("Ann Bob")
    site.heartbeat(ann, bob)

    def locked(argument):
        raise OperationalError("the database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(presence, "attendance", locked)
        site.hang_up(bob)
    assert "missed a departure" in site.complaints()
    age_the_leases()
    site.heartbeat(ann)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann"]


def test_a_jump_in_table_time_puts_nobody_offline(site, crowd):
    (ann,) = crowd.table("Ann")
    site.skip(presence.LEASE * 2)
    site.run(sweep.expire_dead_connections())
    assert online(site, ann.code) == ["Ann"]
