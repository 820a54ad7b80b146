"""Play now, home's count of people playing, and what Find a table offers."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from tables.friends.rules.open_table import LESSON_LASTS
from tables.listing import people_playing
from tables.models import Table
from tables.rules.seating.commands import Unlist
from tables.storage import store
from tests.support.crowd import Crowd, at_once
from tests.support.server import Server

pytestmark = pytest.mark.postgresql


def play_now(browser):
    """The code of the table that it leads to."""
    response = browser.post("/", name=browser.name, go="open")
    assert response.status == 302, response.text
    return response.headers["Location"].removeprefix("/t/")


def test_it_seats_a_player_with_three_bots_and_a_round_begins(site, crowd):
    ann = crowd.person("Ann").start_table("open")
    assert site.seated(ann.code) == ["Ann", "Casual bot", "Sharp bot", "Perfect bot"]
    site.script("1 6 6 6")
    site.skip(LESSON_LASTS)
    ann.until(lambda: ann.offers("Roll"))


def test_it_fills_the_table_with_the_most_people_before_it_opens_another(crowd):
    tabs = [crowd.person(name).start_table("open") for name in "ABCDEF"]
    assert [tab.code for tab in tabs] == [tabs[0].code] * 4 + [tabs[4].code] * 2
    tabs[0].leave()
    assert play_now(crowd.person("G")) == tabs[1].code


def test_it_passes_over_a_table_whose_people_have_gone_offline(site, crowd):
    ann = crowd.person("Ann").start_table("open")
    site.skip(LESSON_LASTS)
    site.go_offline(ann)
    assert play_now(crowd.person("Bob")) != ann.code


def test_it_passes_over_a_table_that_is_unlisted_unreadable_or_somebodys_own(crowd):
    (host,) = crowd.table("Host")
    store.apply(unlisted := play_now(crowd.person("Ann")), Unlist(), None)
    Table.objects.filter(code=(broken := play_now(crowd.person("Bob")))).update(snapshot="{}")
    assert len({host.code, unlisted, broken, play_now(crowd.person("Cy"))}) == 4


def test_a_second_tap_leads_to_the_same_seat(site, crowd):
    ann = crowd.person("Ann")
    ann.get("/")
    codes = at_once(*[partial(play_now, ann)] * 4)
    assert set(codes) == {play_now(ann)} == {Table.objects.get().code}
    assert site.seated(codes[0]).count("Ann") == 1


def test_a_bad_name_seats_nobody(site, crowd):
    assert crowd.person("Ann").post("/", name=" ", go="open").status == 200
    assert not any(site.stored())


def test_opening_tables_is_limited_as_ever(crowd, settings):
    settings.LIMITS = settings.LIMITS | {"new_tables_an_hour": 1}
    ann = crowd.person("Ann")
    ann.start_table("open").leave()
    assert "within the hour" in ann.post("/", name="Ann", go="open").text


@pytest.mark.one_process
def test_home_says_how_many_are_playing_when_any_are(site, crowd):
    def home():
        people_playing.cache_clear()
        return visitor.get("/").text

    visitor = crowd.person("Wes")
    assert "Play now" in (quiet := home())
    assert " playing" not in quiet
    ann, bob = crowd.table("Ann Bob")
    ann.browser.start_table("open")
    visitor.open(ann.code)
    assert "2 playing" in home()
    site.go_offline(bob)
    assert "1 playing" in home()


def test_find_a_table_offers_play_now_when_nobody_is_online_and_then_lists_that_table(site, crowd):
    (ann,), bob = crowd.table("Ann"), crowd.person("Bob")
    site.go_offline(ann)
    page = bob.get("/find/")
    assert (bob.listed(), "Play now with bots" in page.text) == ([], True)
    assert "open" in page.html.values("value")
    code = bob.start_table("open").code
    assert bob.listed() == [code]
    assert all(words in bob.get("/find/").text for words in ("Open table", "1 of 4 seats"))


@pytest.mark.slow
def test_twenty_people_tap_it_twice_in_one_instant_at_two_processes(tmp_path, new_database):
    shared = new_database()
    with (
        Server(tmp_path, **shared) as one,
        Server(tmp_path, **shared) as other,
        Crowd(one) as crowd,
    ):
        people = [crowd.person(f"Player {number}") for number in range(20)]
        for person in people:
            person.get("/")
        taps = [replace(person, url=server.url) for person in people for server in (one, other)]
        codes = at_once(*(partial(play_now, tap) for tap in taps))
        seats = one.sql("SELECT player_id, table_id FROM tables_seat")
    assert codes[::2] == codes[1::2]
    assert len(seats) == len(dict(seats)) == 20
    assert list(Counter(dict(seats).values()).values()) == [4] * 5
    assert one.log.read_text() == ""
