"""Each player has an avatar, and each bot a name and a face of its own."""

import re
from typing import get_args

import pytest

from tables.models import Player
from tables.players import profiles
from tables.rules.seating.state import AVATARS, COLOURS, Strength, Who
from tests.support.server import ROOT


def faces(site, tab):
    return [seat.who.face for seat in site.state(tab.code).seating.seats]


def choose(browser, avatar):
    return browser.post("/avatar", avatar=avatar).text


def test_an_avatar_is_kept_for_the_next_table_and_reaches_those_in_play(site, crowd):
    ann, bob = crowd.person("Ann"), crowd.person("Bob")
    choose(ann, "moth")
    choose(bob, "frog")
    tab = ann.start_table()
    bob.join(tab.code)
    assert faces(site, tab) == ["moth", "frog"]
    assert choose(ann, "frog") == ""
    assert faces(site, tab) == ["frog", "frog"]


def test_a_new_name_or_colour_leaves_the_avatar_alone(site, crowd):
    ann = crowd.person("Ann")
    choose(ann, "moth")
    tab = ann.start_table()
    ann.post("/colour", colour="lime")
    ann.post("/name", name="Annie")
    assert faces(site, tab) == ["moth"]
    assert Player.objects.get(name="Annie").avatar == "moth"


@pytest.mark.parametrize("avatar", ["", "sharp", "Owl", '"><script>'])
def test_what_is_not_one_of_the_avatars_is_refused(site, crowd, avatar):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    assert choose(ann.browser, avatar) == "That is not one of the avatars."
    assert site.stored() == before


@pytest.mark.django_db
def test_a_stranger_has_the_face_of_their_made_up_name():
    strangers = [profiles.find(f"stranger {number}") for number in range(100)]
    assert all(each.name.lower().endswith(f" {each.avatar}") for each in strangers)
    assert {each.avatar for each in strangers} == set(AVATARS)


@pytest.mark.django_db
def test_a_player_stored_without_an_avatar_has_one_that_stays():
    Player.objects.create(id="old", name="Ann", colour="sky")
    avatar = profiles.find("old").avatar
    profiles.store("old", colour="lime")
    assert profiles.save("old", "Annie").avatar == avatar in AVATARS


def test_seats_without_an_avatar_all_look_different():
    assert {Who(1, "Ann", colour).face for colour in COLOURS} == set(AVATARS)


def test_your_data_shows_the_avatar_and_forget_me_takes_it_from_others_games(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    choose(bob.browser, "moth")
    assert "Moth · " in bob.browser.get("/me/data/").text
    bob.browser.post("/me/")
    assert site.state(ann.code).seating.who(2).avatar == ""


def test_the_style_sheet_finds_every_face_at_its_place_in_the_sprite():
    sprite = (ROOT / "midnight/static/art/faces.svg").read_text()
    styles = (ROOT / "tables/static/css/faces.css").read_text()
    drawn = {name: int(x) // 64 for name, x in re.findall(r'id="(\w+)" x="(\d+)"', sprite)}
    found = {name: int(nth) for name, nth in re.findall(r'"(\w+)"\] {\s+--nth: (\d+)', styles)}
    assert drawn == found
    assert set(drawn) == {*AVATARS, *get_args(Strength)}
