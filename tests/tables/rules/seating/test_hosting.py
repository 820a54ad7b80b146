"""Who hosts when the host is gone."""

import pytest

from tables.friends.rules.commands import Start
from tables.rules.hosting import EndGame
from tables.rules.seating.commands import Answer, ComeBack, Kick, SetPrivate
from tables.rules.seating.events import BecameHost
from tests.tables.friends.rules.harness import Pot, between_rounds, started


def test_whoever_opens_the_table_hosts():
    assert Pot().host == "Ann"


@pytest.mark.parametrize("set_up", [Pot, started, between_rounds])
def test_the_next_player_hosts_when_the_host_leaves(set_up):
    table = set_up()
    table.leave("Ann")
    assert table.host == "Bob"
    assert table.told(BecameHost) == [BecameHost(table.who("Bob"))]


def test_the_next_player_hosts_after_a_minute_without_the_host():
    table = between_rounds()
    table.disconnect("Ann")
    table.wait(30)
    table.disconnect("Ann")
    table.wait(29)
    assert table.host == "Ann"
    table.wait(1)
    assert (table.host, table.seated, table.sitting_out) == ("Bob", ["Ann", "Bob", "Cy"], [])


def test_reconnecting_starts_the_hosts_minute_afresh():
    table = Pot()
    for _ in range(2):
        table.disconnect("Ann")
        table.wait(59)
        table.connect("Ann")
    table.wait(600)
    assert table.host == "Ann"


def test_hosting_goes_on_round_the_table_and_not_back_to_an_old_host():
    table = between_rounds()
    table.disconnect("Ann")
    table.wait(60)
    table.connect("Ann")
    table.refuses("Ann", Kick(table.seat_id("Cy")), "Only the host")
    table.leave("Bob")
    assert table.host == "Cy"
    table.leave("Cy")
    assert table.host == "Ann"


def test_hosting_passes_over_a_player_who_has_been_gone_as_long():
    table = between_rounds()
    table.disconnect("Ann", "Bob")
    table.wait(60)
    assert table.told(BecameHost) == [BecameHost(table.who("Cy"))]


def test_a_host_who_walks_off_with_the_page_open_hands_over_on_sitting_out():
    table = started()
    table.join("Di")
    table.wait(60)
    assert (table.sitting_out, table.host) == (["Ann"], "Bob")
    table.send("Bob", Answer(table.seat_id("Di"), let_in=True))
    table.send("Ann", ComeBack())
    assert table.host == "Bob"


@pytest.mark.parametrize("go", [Pot.leave, Pot.disconnect])
def test_hosting_passes_over_those_who_are_offline_or_sitting_out(go):
    table = between_rounds("Ann Bob Cy Di")
    table.ready("Ann", "Cy", "Di")
    table.wait(60)
    table.score(20, 0, 0)
    table.go_offline("Cy")
    table.ready("Ann", "Cy")
    assert table.sitting_out == ["Bob"]
    go(table, "Ann")
    table.ready("Di")
    table.wait(60)
    assert [event.who.name for event in table.told(BecameHost)] == ["Di"]


def test_when_the_host_leaves_nobody_online_the_first_to_return_hosts():
    table = between_rounds()
    table.go_offline("Bob", "Cy")
    table.leave("Ann")
    table.connect("Cy")
    assert table.host == "Cy"


def test_a_host_who_sits_out_hands_over_to_the_first_who_comes_back():
    table = between_rounds("Ann Bob")
    table.ready("Bob")
    table.go_offline("Bob")
    table.wait(60)
    assert (table.sitting_out, table.host) == (["Ann"], "Ann")
    table.connect("Bob")
    assert table.host == "Bob"


def test_hosting_stays_put_until_someone_is_connected():
    table = Pot()
    table.disconnect("Ann", "Bob", "Cy")
    table.wait(600)
    assert table.told(BecameHost) == []
    table.connect("Cy")
    table.send("Cy", ComeBack())
    table.ready("Cy")
    table.wait(59)
    assert table.host == "Ann"
    table.wait(1)
    assert (table.host, "Cy" in table.playing) == ("Cy", True)


def test_another_player_can_start_a_minute_after_the_hosts_phone_locks():
    table = Pot()
    table.ready("Bob", "Cy")
    table.disconnect("Ann")
    table.wait(59)
    table.refuses("Bob", Start(), "Only the host")
    table.wait(1)
    table.dice.script("1 6")
    table.send("Bob", Start())
    assert (table.order, table.sitting_out) == (["Bob", "Cy"], ["Ann"])


def test_a_host_who_sat_out_is_not_ready_from_before_they_hosted():
    table = Pot()
    table.ready("Bob", "Cy")
    table.leave("Ann")
    table.disconnect("Bob")
    table.wait(60)
    assert (table.host, table.sitting_out, "Bob" in table.readied) == ("Cy", ["Bob"], False)


def test_an_open_request_passes_to_the_new_host():
    table = started()
    table.join("Di")
    table.leave("Ann")
    view = table.view("Bob")
    assert view.hosting
    assert [request.seat.who.name for request in view.state.seating.requests] == ["Di"]
    table.send("Bob", Answer(table.seat_id("Di"), let_in=True))
    assert table.seated == ["Bob", "Cy", "Di"]


def test_the_minute_counts_only_while_another_person_is_seated_and_online():
    table = Pot("Ann")
    table.disconnect("Ann")
    table.wait(600)
    table.join("Bob")
    table.ready("Bob")
    table.wait(40)
    table.disconnect("Bob")
    table.wait(600)
    table.connect("Bob")
    table.wait(19)
    assert table.host == "Ann"
    table.wait(1)
    assert table.host == "Bob"


def test_someone_who_only_asks_to_join_does_not_run_the_minute():
    table = between_rounds("Ann Bob")
    table.disconnect("Ann", "Bob")
    table.join("Cy")
    assert table.seating.host_clock is None


@pytest.mark.parametrize(("go", "back"), [(Pot.disconnect, Pot.connect), (Pot.leave, Pot.join)])
def test_until_the_game_starts_the_opener_hosts_again_on_returning(go, back):
    table = Pot()
    go(table, "Ann")
    table.wait(60)
    assert table.host == "Bob"
    back(table, "Ann")
    assert (table.host, "Ann" in table.playing) == ("Ann", True)
    assert table.told(BecameHost)[-1] == BecameHost(table.who("Ann"))


def test_once_a_game_has_started_the_opener_does_not():
    table = Pot()
    table.ready("Bob", "Cy")
    table.disconnect("Ann")
    table.wait(60)
    table.start()
    table.score(20, 0)
    table.connect("Ann")
    table.send("Bob", EndGame())
    assert table.host == "Bob"


@pytest.mark.parametrize("set_up", [Pot, started, between_rounds])
def test_the_host_can_change_private_at_any_time(set_up):
    table = set_up()
    table.refuses("Bob", SetPrivate(True), "Only the host")
    for private in True, False:
        table.send("Ann", SetPrivate(private))
        assert table.seating.listed != private
