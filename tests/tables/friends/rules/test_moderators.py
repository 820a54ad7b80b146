"""What a moderator's commands do to a table of friends."""

from typing import get_args

import pytest

from tables.rules.seating.commands import Eject, SetPrivate, Shut, Unlist
from tests.tables.friends.rules.harness import Phone, Pot, between_rounds, started
from tests.tables.rules.harness import player_id


@pytest.mark.parametrize("kind", [Pot, Phone])
def test_no_browser_can_send_them(kind):
    assert not {Shut, Eject, Unlist} & set(get_args(kind.game.commands))


def test_closing_a_table_in_mid_round_gives_the_antes_back_and_keeps_earlier_wins():
    table = between_rounds()
    table.next_round()
    table.leave("Cy")
    table.send(None, Shut())
    assert table.seating.closed
    assert table.nets == {"Ann": 20, "Bob": -10, "Cy": -10}


def test_a_player_can_be_removed_in_mid_round_and_must_ask_to_come_back():
    table = started()
    table.send(None, Eject(player_id("Ann")))
    assert (table.host, table.turn) == ("Bob", "Bob")
    table.join("Ann")
    assert table.asking == ["Ann"]


def test_removing_someone_who_is_asking_ends_their_request():
    table = started()
    table.join("Di")
    table.send(None, Eject(player_id("Di")))
    assert table.asking == []


def test_someone_who_is_not_there_cannot_be_removed():
    Pot().refuses(None, Eject(player_id("Zed")), "not at the table")


def test_removing_the_owner_of_one_phone_closes_its_game():
    table = started(kind=Phone)
    table.send(None, Eject(player_id("Ann")))
    assert table.seating.closed


def test_the_host_cannot_list_an_unlisted_table_again():
    table = Pot()
    table.send(None, Unlist())
    table.send("Ann", SetPrivate(True))
    table.send("Ann", SetPrivate(False))
    assert not table.seating.listed
