"""Clubs, devices, puzzles and records that a release stored are as it showed them."""

import re

import pytest
from django.core.management import call_command

from clubs.models import Game
from tables.language.current import speaking
from tables.models import Player
from tables.screens import terms
from tests.releases import reading
from tests.releases.dumps import crawl
from tests.releases.playing import move
from tests.support import clubs, devices

pytestmark = pytest.mark.one_process


def test_clubs_have_their_seasons_members_and_links(later_dump):
    notes = later_dump.notes
    later_dump.assert_shows_the_same("/c/", at_least=5)
    drawn = set()
    for address, club in notes["clubs"].items():
        for name in club["members"][:2]:
            member = later_dump.browser(name)
            pages = crawl(member, ["/clubs/", address], lambda link: link.startswith("/c/"))
            assert club["name"] in pages["/clubs/"].text
            drawn |= pages.keys()
        for name in club["members"]:
            assert name in pages[f"{address}/members/"].text
            status = later_dump.browser(name).get(f"{address}/settings/").status
            assert status == (200 if name == club["members"][0] else 403)
        for name in club["outsiders"]:
            assert later_dump.browser(name).get(f"{address}/members/").status == 403
        for name in club["asking"]:
            assert name in later_dump.browser(club["members"][0]).get(f"{address}/members/").text
        if club["next_night"]:
            assert f"{club['next_night']}:00+00:00" in pages[address].html.values("datetime")
        assert clubs.sit(member, address).code == notes["tables"][club["tonight"]]
    assert sum("/nights/" in address for address in drawn) >= 4
    assert sum("/people/" in address for address in drawn) >= 8

    stranger = later_dump.browser("A stranger")
    for old, new in notes["replaced_club_links"].items():
        assert later_dump.browser("Annika").get(old).headers["Location"] == new
        assert stranger.get(old).status == 404
    assert stranger.get(notes["deleted_club"]).status == 404


def test_a_game_that_was_in_play_joins_its_clubs_season(later_dump):
    for address, club in later_dump.notes["clubs"].items():
        code = later_dump.notes["tables"][club["tonight"]]
        founder = later_dump.browser(club["members"][0])
        sheet = f"{address}/seasons/{club['seasons']}/season.csv"
        before = reading.sheet(founder.get(sheet))
        names = later_dump.names_at(code, present=True)
        tabs = [later_dump.browser(name).open(code) for name in names]
        while any(move(tab) for tab in tabs):
            pass
        assert any(tab.send({"type": "EndGame"}) is None for tab in tabs)
        after = reading.sheet(founder.get(sheet))
        assert after[: len(before)] == before
        assert len(after) == len(before) + len(names)
    call_command("audit")


def test_devices_links_and_keys_lead_to_their_players(later_dump):
    noted = later_dump.notes["devices"]

    def browser(cookies=()):
        new = later_dump.browser("A stranger")
        new.cookies.update(cookies)
        return new

    def seats(browser):
        links = browser.get("/").html.values("href")
        return frozenset(link for link in links if link.startswith("/t/"))

    theirs = {name: seats(later_dump.browser(name)) for name in ("Boris", "Cyrus", "Petra")}
    assert len({*theirs.values(), seats(browser())}) == 4
    for name, cookies in noted["cookies"].items():
        assert browser(cookies).get("/").html.field("name") == name
        assert seats(browser(cookies)) == theirs[name]
    for cookies in noted["signed_out"].values():
        assert seats(browser(cookies)) == seats(browser())
    for name, secret in [*noted["keys"].items(), *noted["links"].items()]:
        assert devices.use(new := browser(), secret) is None
        assert seats(new) == theirs[name]
    for secret in noted["replaced_key"], *noted["links"].values():
        assert devices.DEAD_LINK in devices.use(browser(), secret)


def test_dailies_records_and_avatars_are_as_they_were(later_dump):
    later_dump.assert_shows_the_same("/daily/", at_least=4)
    later_dump.assert_shows_the_same("/record/", at_least=2)
    assert later_dump.browser("Vera").get(later_dump.notes["withdrawn_record"]).status == 404
    for name, avatar in later_dump.notes["avatars"].items():
        assert Player.objects.get(name=name).avatar == avatar

    # Cyrus had answered two of the day's six.
    day = f"/daily/{later_dump.recorded_at.date()}/"
    assert f"{day}3/" in later_dump.browser("Cyrus").get(day).html.values("action")
    for name in "Annika", "Boris", "Cyrus":
        starts = ["/daily/", "/daily/earlier/", "/puzzles/", "/learn/"]
        crawl(later_dump.browser(name), starts, lambda link: link.startswith(day))


def test_the_terms_that_a_season_stored_in_english_are_shown_in_the_readers_language(later_dump):
    stored = set(Game.objects.values_list("terms", flat=True))
    assert len(stored) > 1
    with speaking("ja"):
        assert [it for it in map(terms.translated, stored) if re.search("[a-z]", it)] == []
