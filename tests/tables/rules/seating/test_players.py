"""One seat for each browser, with a name and a colour of its own."""

import pytest

from tables.rules.seating.commands import Answer, Join, UpdateProfile
from tables.rules.seating.events import Renamed
from tests.tables.friends.rules.harness import Pot, between_rounds, started


def labels(table):
    return [seat.who.label for seat in table.seating.seats]


def test_joining_again_from_another_tab_finds_the_same_seat():
    table = started()
    table.ignores("Bob", Join("Robert", "mint"))


def test_a_lost_connection_is_not_leaving():
    table = started()
    table.play("123466")
    before = table.state
    table.disconnect("Ann")
    table.wait(30)
    assert table.seated == ["Ann", "Bob", "Cy"]
    table.connect("Ann")
    assert table.state == before


def test_a_seat_waits_hours_for_a_player_who_is_offline():
    table = between_rounds()
    table.disconnect("Bob")
    table.wait(5 * 60 * 60)
    assert table.seated == ["Ann", "Bob", "Cy"]


def test_renaming_changes_nothing_else():
    table = between_rounds()
    table.ready("Bob")
    table.wait(5)
    before, was = table.state, table.who("Bob")
    assert table.send("Bob", UpdateProfile("Robert")) == [Renamed(was, was.but(name="Robert"))]
    assert labels(table) == ["Ann", "Robert", "Cy"]
    table.send("Bob", UpdateProfile("Bob"))
    assert table.state == before


def test_an_asker_can_be_renamed():
    table = started()
    table.join("Di")
    table.send("Di", UpdateProfile("Diana"))
    assert (table.asking, table.who("Di").label) == (["Di"], "Diana")


def test_a_rename_that_is_no_news_to_the_table_does_nothing():
    table = Pot()
    table.leave("Cy")
    table.ignores("Bob", UpdateProfile("Bob"))
    table.ignores("Cy", UpdateProfile("Cyril"))
    table.ignores("Stranger", UpdateProfile("Sam"))


def test_players_of_one_name_are_told_apart():
    table = Pot("Sam")
    table.send("second", Join("Sam", "sky"))
    table.send("third", Join("SAM", "mint"))
    assert labels(table) == ["Sam", "Sam (2)", "SAM (3)"]


def test_a_rename_to_a_taken_name_is_told_apart_until_it_is_undone():
    table = Pot()
    table.send("Ann", UpdateProfile("Bob"))
    assert labels(table) == ["Bob (2)", "Bob", "Cy"]
    table.send("Ann", UpdateProfile("Ann"))
    assert labels(table) == ["Ann", "Bob", "Cy"]


def test_a_name_that_copies_a_numbered_label_is_told_apart():
    table = Pot("Sam")
    table.send("second", Join("Sam", "sky"))
    table.send("third", Join("Sam (2)", "mint"))
    assert labels(table) == ["Sam", "Sam (2)", "Sam (2) (2)"]


def test_a_newcomer_is_told_apart_from_a_leaver_who_may_return():
    table = Pot("Ann Sam")
    table.leave("Sam")
    table.send("second", Join("Sam", "sky"))
    table.join("Sam")
    assert labels(table) == ["Ann", "Sam (2)", "Sam"]


def test_a_player_gets_their_colour_if_it_is_free():
    table = Pot("Ann")
    table.send("Bob", Join("Bob", "mint"))
    assert table.who("Bob").colour == "mint"


def test_twelve_players_who_want_one_colour_get_twelve():
    table = Pot("A B C D E F G H I J K L")
    assert len({seat.who.colour for seat in table.seating.seats}) == 12


def test_whichever_asker_gets_the_last_seat_gets_the_last_colour():
    table = started("A B C D E F G H I J K")
    table.join("L", "M")
    table.send("A", Answer(table.seat_id("M"), let_in=True))
    assert len({seat.who.colour for seat in table.seating.seats}) == 12


@pytest.mark.parametrize(
    ("first", "second", "number"),
    [
        ("Ann", "\u0410nn", 2),
        ("Ian", "lan", 2),
        ("TOM", "T0M", 2),
        ("O'Neil", "O’Neil", 2),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc", 2),
        ("Zoë", "Zoe", 1),
        ("Eli", "Ell", 1),
        ("Маша", "Даша", 1),
    ],
)
def test_names_that_look_the_same_are_numbered_as_equal_ones_are(first, second, number):
    table = Pot("Ann Bob")
    table.send("Ann", UpdateProfile(first))
    table.send("Bob", UpdateProfile(second))
    assert (table.who("Bob").name, table.who("Bob").number) == (second, number)
