"""Guests: seats at a shared table that another player's browser plays."""

from typing import get_args

import pytest

from dealer.rules.game import DealerTableGame
from tables.friends.rules.commands import Propose, Vote
from tables.friends.rules.proposals import open_proposal
from tables.rules.commitments import AddEntropy, Revealed
from tables.rules.hosting import EndGame, PlayAgain
from tables.rules.moves import Roll
from tables.rules.seating.commands import (
    AddPlayer,
    ComeBack,
    Eject,
    Kick,
    Ready,
    ResetName,
    UpdateProfile,
)
from tests.tables.friends.rules.harness import Pot, between_rounds, started
from tests.tables.rules.harness import player_id


def with_a_guest(holder="Bob", names="Ann Bob", set_up=Pot):
    table = set_up(names)
    table.send(holder, AddPlayer("Kid"))
    return table


def in_a_round(holder="Bob", names="Ann Bob"):
    table = with_a_guest(holder, names)
    table.start()
    return table


@pytest.mark.parametrize("set_up", [Pot, between_rounds])
@pytest.mark.parametrize("holder", ["Ann", "Bob"])
def test_any_seated_player_adds_one_in_the_waiting_room_or_between_rounds(set_up, holder):
    table = with_a_guest(holder, set_up=set_up)
    assert table.seated == ["Ann", "Bob", "Kid"]
    assert table.view(holder).held == (table.seat_id(holder), table.seat_id("Kid"))


def test_none_is_added_in_a_round_by_a_stranger_or_to_a_full_table():
    started().refuses("Bob", AddPlayer("Kid"), "Wait for the round to end")
    Pot().refuses("Zed", AddPlayer("Kid"), "no seat")
    Pot(" ".join("ABCDEFGHIJKL")).refuses("B", AddPlayer("Kid"), "full")


@pytest.mark.parametrize(("name", "reason"), [(" ", "name"), ("kid", "on this phone already")])
def test_a_bad_name_or_a_second_tap_adds_nobody(name, reason):
    with_a_guest().refuses("Bob", AddPlayer(name), reason)


def test_dealer_tables_have_none():
    assert AddPlayer not in get_args(DealerTableGame.commands)


def test_only_its_holders_browser_plays_it_and_it_has_a_net_of_its_own():
    table = in_a_round()
    table.score(10, 0)
    table.refuses("Ann", Roll(*table.stamp("Kid")), "not your turn")
    table.score(20)
    assert table.nets == {"Ann": -10, "Bob": -10, "Kid": 20}


def test_it_is_ready_when_its_holder_is():
    table = with_a_guest()
    table.ready("Bob")
    table.send("Bob", AddPlayer("Gran"))
    assert table.readied == ["Bob", "Kid", "Gran"]
    table.send("Bob", Ready(False, table.seating.ready_check))
    assert table.readied == []


def test_the_hosts_guest_needs_no_ready_to_start():
    assert in_a_round("Ann", "Ann").order == ["Ann", "Kid"]


def test_it_sits_out_and_comes_back_with_a_holder_who_was_not_ready():
    table = with_a_guest(names="Ann Bob Cy", set_up=between_rounds)
    table.ready("Ann", "Cy")
    table.wait(60)
    assert (table.sitting_out, table.order) == (["Bob", "Kid"], ["Ann", "Cy"])
    table.send("Bob", ComeBack())
    assert table.sitting_out == []


def test_it_holds_nobody_up_once_its_holder_has_lost_a_turn():
    table = in_a_round(names="Ann Bob Cy")
    table.score(20)
    table.wait(60)
    table.score(0, 0)
    table.ready("Ann", "Cy")
    assert (table.in_round, table.order) == (True, ["Ann", "Cy"])


def test_losing_its_turn_switches_off_keep_me_ready_and_a_ready_brings_it_back():
    table = in_a_round("Ann", "Ann")
    assert table.state.keeps_ready(table.seat_id("Ann"))
    table.score(20)
    table.wait(60)
    assert (table.sitting_out, table.state.keeps_ready(table.seat_id("Ann"))) == (["Kid"], False)
    table.ready("Ann")
    assert (table.in_round, table.order) == (True, ["Ann", "Kid"])


@pytest.mark.parametrize(("agree", "ante"), [(True, 25), (False, 10)])
def test_it_votes_as_its_holder_does(agree, ante):
    table = with_a_guest(set_up=between_rounds)
    table.send("Ann", Propose(25))
    table.send("Bob", Vote(25, agree))
    assert (open_proposal(table.state), table.state.options.ante) == (None, ante)


@pytest.mark.parametrize("go", [Pot.leave, Pot.disconnect])
def test_it_never_hosts(go):
    table = with_a_guest("Ann", "Ann")
    table.join("Bob")
    table.ready("Bob")
    go(table, "Ann")
    table.wait(60)
    assert table.host == "Bob"


@pytest.mark.parametrize(
    "go",
    [
        lambda table: table.leave("Bob"),
        lambda table: table.send("Ann", Kick(table.seat_id("Bob"))),
        lambda table: table.send(None, Eject(player_id("Bob"))),
    ],
)
def test_it_leaves_with_its_holder(go):
    table = with_a_guest(set_up=between_rounds)
    go(table)
    assert table.seated == ["Ann"]
    table.let_in("Bob")
    assert table.seated == ["Ann", "Bob"]


def test_both_antes_stay_in_the_pot_when_its_holder_leaves_a_round():
    table = in_a_round()
    table.leave("Bob")
    assert table.nets == {"Ann": 20, "Bob": -10, "Kid": -10}


def test_a_table_closes_when_a_holder_and_their_guest_were_the_last():
    table = in_a_round("Ann", "Ann")
    table.leave("Ann")
    assert (table.seating.closed, table.nets) == (True, {"Ann": 0, "Kid": 0})


def test_its_holder_removes_it_and_its_name_has_its_net_again():
    table = in_a_round(names="Ann Bob Cy")
    table.refuses("Bob", Kick(table.seat_id("Kid")), "Wait for the round to end")
    table.score(0, 0, 0, 20)
    table.refuses("Cy", Kick(table.seat_id("Kid")), "Only the host")
    table.send("Bob", Kick(table.seat_id("Kid")))
    assert table.seated == ["Ann", "Bob", "Cy"]
    table.send("Bob", AddPlayer("Kid"))
    assert table.nets["Kid"] == 30


def test_one_that_the_host_removed_cannot_be_added_again():
    table = with_a_guest()
    table.send("Ann", Kick(table.seat_id("Kid")))
    assert table.seated == ["Ann", "Bob"]
    table.refuses("Bob", AddPlayer("Kid"), "The host removed Kid")


def test_it_keeps_its_name_when_its_holder_changes_theirs_but_not_when_a_moderator_does():
    table = with_a_guest()
    table.send("Bob", UpdateProfile("Robert"))
    assert [seat.who.label for seat in table.seating.seats] == ["Ann", "Robert", "Kid"]
    table.send("Bob", Kick(table.seat_id("Kid")))
    table.send(None, ResetName(player_id("Bob"), "Calm Owl"))
    assert [table.seating.who(seat).label for seat in (2, 3)] == ["Calm Owl", "Calm Owl (2)"]


def test_its_dice_are_mixed_with_the_bytes_that_its_browser_added_once():
    table = with_a_guest()
    for entropy in "ab" * 16, "cd" * 16:
        table.send("Bob", AddEntropy(1, entropy))
    table.start()
    table.score(0, 0, 20)
    (revealed,) = table.told(Revealed)
    assert revealed.deal.entropy == {table.seat_id("Bob"): "ab" * 16}
    assert table.seat_id("Kid") in {draw.seat for draw in revealed.deal.draws}


def test_one_play_again_is_for_all_on_the_phone():
    table = with_a_guest(set_up=between_rounds)
    table.send("Ann", EndGame())
    table.send("Bob", PlayAgain())
    assert table.state.phase.readers == {table.seat_id("Ann")}


def test_in_a_race_it_plays_in_the_round_that_it_is_added_to():
    table = started("Ann Bob", race=True)
    table.send("Bob", AddPlayer("Kid"))
    assert table.order == ["Ann", "Bob", "Kid"]
