"""A hundred guests: how they look, what an arrival redraws, and where each sees their name."""

import re

import pytest

from tables.live.viewer import Viewer
from tables.party.screens.audience import affected_seats
from tables.rules.hosting import AddBot
from tables.rules.seating.commands import Join, UpdateProfile
from tests.tables.party.harness import PartyTable
from tests.tables.screens.simulation import ADDRESS, seen, update


def crowd_of(count, avatar="panda"):
    party = PartyTable("Ann")
    for number in range(2, count + 1):
        party.send(f"Guest{number}", Join(f"Guest{number}.", "sky", avatar))
    return party


def looks(party):
    return {(seat.who.face, seat.who.colour) for seat in party.seating.seats}


def test_no_two_guests_have_both_the_same_face_and_the_same_colour():
    party = crowd_of(100)
    assert len(looks(party)) == 100
    assert [party.who(f"Guest{n}").face for n in (2, 13)] == ["panda", "panda"]
    for look in (
        UpdateProfile(colour="sky"),
        UpdateProfile(avatar="panda"),
        UpdateProfile(avatar="wolf"),
    ):
        party.send("Guest50", look)
        assert len(looks(party)) == 100
    assert party.who("Guest50").face == "wolf"


def test_bots_of_one_strength_share_colours_once_there_are_none_left():
    party = PartyTable("Ann")
    for _ in range(14):
        party.send("Ann", AddBot("casual"))
    assert (len(party.seated), len(party.seating.seats), len(looks(party))) == (1, 15, 13)


@pytest.mark.parametrize("begun", [False, True])
def test_an_arrival_redraws_few_phones_and_leaves_none_out_of_date(begun):
    party, redrawn = crowd_of(10, avatar="fox"), {}
    if begun:
        party.start()
    for number in range(11, 28):
        before, told = party.state, len(party.events)
        viewers = {seat: Viewer(player, ADDRESS) for seat, player in party.seating.owners.items()}
        for viewer in viewers.values():
            viewer.see(update(party))
            viewer.version = 0
        party.send(f"Guest{number}", Join("Sam", "sky", "owl" if number % 2 else "cat"))
        redrawn[number] = concerned = affected_seats(before, party.state)
        for seat in [] if concerned is None else viewers.keys() - concerned:
            assert not viewers[seat].see(update(party, party.events[told:]))
    assert [number for number, seats in redrawn.items() if seats is None] == [11, 12, 13, 25]
    assert redrawn[14] == {1, 12, 14}


@pytest.mark.parametrize("count", [10, 100])
def test_between_rounds_every_guest_is_named_on_the_big_screen(count):
    party = crowd_of(count - 1).start()
    party.join("Late")
    party.score(Ann=20)
    shown = party.on_screen(None)
    assert "After round 1" in shown
    assert [seat.who.name for seat in party.seating.seats if seat.who.name not in shown] == []


def test_the_bars_show_the_gaps_between_the_leaders():
    party = PartyTable().start()
    for _ in range(8):
        party.round(Ann=20, Bob=20, Cy=20)
    party.score(Ann=20, Bob=15, Cy=10)
    board = seen(party, None).regions["players"].html
    assert re.findall(r'<svg [^>]*><rect width="(\d+)%"', board) == ["100", "75", "50"]


def test_the_wall_shows_the_dice_of_those_still_playing():
    party = PartyTable().start()
    party.play_as("Bob", "142235/14 6653")
    tile = seen(party, None).regions["hand-2"].html
    kept, landing = (re.findall(r'data-pips="(\d)"', part) for part in tile.split("landing"))
    assert (kept, landing) == (list("14"), list("6653"))
