"""A player is a browser: its cookie, its tabs and its name."""

import json
from http.cookies import SimpleCookie

import pytest

from tables.models import Player
from tables.players.cookies import COOKIE
from tests.support.client import Html
from tests.support.cookies import player_id

A_YEAR = 365 * 24 * 60 * 60


def cookie(response):
    return SimpleCookie("\n".join(response.headers.get_all("Set-Cookie", []))).get(COOKIE)


def name_of(browser):
    return browser.get("/").html.field("name")


def test_the_first_page_gives_a_long_lived_cookie_that_scripts_cannot_read(crowd):
    given = cookie(crowd.person("Ann").get("/"))
    assert int(given["max-age"]) > A_YEAR
    assert given["httponly"]
    assert given["samesite"] == "Lax"
    # A phone on the same Wi-Fi comes by plain HTTP.
    assert not given["secure"]


def test_every_page_renews_the_same_cookie(crowd):
    ann = crowd.person("Ann")
    first = cookie(ann.get("/")).value
    assert cookie(ann.get("/find/")).value == first
    assert cookie(crowd.person("Bob").get("/")).value != first


@pytest.mark.parametrize("forged", ["", "1", "g" * 48, "a" * 49, '"', "é"])
def test_a_cookie_that_we_did_not_make_is_replaced(crowd, forged):
    ann = crowd.person("Ann")
    ann.cookies[COOKIE] = forged
    assert len(cookie(ann.get("/")).value) == 48


def test_the_database_holds_nothing_that_works_as_a_cookie(site, crowd):
    (ann,) = crowd.table("Ann")
    assert ann.browser.cookies[COOKIE] not in repr(site.stored())
    reader = crowd.person("Mal")
    reader.cookies[COOKIE] = Player.objects.get().id
    assert "Sit down" in reader.open(ann.code).html.text


def test_a_stranger_is_offered_the_same_name_each_time_and_is_not_stored(crowd):
    stranger = crowd.person("")
    assert name_of(stranger) == name_of(stranger) != ""
    assert not Player.objects.exists()


def test_every_tab_shows_and_drives_the_same_seat(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    second = ann.browser.join(ann.code)
    crowd.roll(ann, "123456")
    second.until(lambda: second.dice == [1, 2, 3, 4, 5, 6])
    second.tap("Keep", faces=[1])
    ann.sees("You keep a 1.")
    assert ann.regions == second.regions
    assert site.seated(ann.code) == ["Ann", "Bob"]


def test_a_reload_finds_the_same_seat_and_the_same_dice(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "123456")
    site.hang_up(ann)
    again = ann.browser.open(ann.code)
    assert again.page.html.values("data-face") == list("123456")
    again.tap("Keep", faces=[1])
    assert "Left" not in site.events(ann.code)


def test_a_lost_connection_is_not_leaving_and_only_the_arrow_is(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    site.hang_up(bob)
    site.skip(3600)
    assert site.seated(ann.code) == ["Ann", "Bob"]
    assert f"/t/{ann.code}" in bob.browser.get("/").html.values("href")
    bob.leave()
    ann.sees("Bob leaves")
    assert site.seated(ann.code) == ["Ann"]
    assert f"/t/{ann.code}" not in bob.browser.get("/").html.values("href")


def test_a_leaver_who_comes_back_has_the_same_net(site, crowd):
    ann, _, cy = crowd.between_rounds("Ann Bob Cy")
    cy.leave()
    assert cy.browser.knock(cy.code) is None
    ann.tap("Answer", let_in=True)
    cy.sees("+20")
    assert site.state(ann.code).nets == {1: -10, 2: -10, 3: 20}


def test_a_new_name_reaches_every_table_and_changes_nothing_else(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    (cy,) = crowd.table("Cy")
    ann.browser.join(cy.code)
    crowd.roll(ann, "123456")
    before, colour = site.state(ann.code), Player.objects.get(name="Ann").colour
    site.now += 30
    ann.browser.post("/name", name="  Annie ")
    for other in (bob, cy):
        other.sees("Ann is now called Annie")
    seat = before.seating.seats[0]
    renamed = before.seating.with_seat(seat.but(who=seat.who.but(name="Annie")))
    assert site.state(ann.code) == before.but(seating=renamed)
    assert Player.objects.get(name="Annie").colour == colour
    assert name_of(ann.browser) == "Annie"


@pytest.mark.parametrize("go", ["friends", "find", "join"])
def test_a_name_changed_on_the_home_page_reaches_the_table(site, crowd, go):
    ann, bob = crowd.table("Ann Bob")
    assert ann.browser.post("/", name="Annie", go=go, code=ann.code).status == 302
    bob.sees("Ann is now called Annie")


def test_a_table_that_missed_a_new_name_gets_it_the_next_time(site, crowd):
    (ann,) = crowd.table("Ann")
    # As a server leaves things if it dies in the middle of a renaming.
    Player.objects.filter(id=player_id(ann.browser.cookies)).update(name="Annie")
    ann.browser.post("/name", name="Annie")
    assert site.seated(ann.code) == ["Annie"]


def test_two_players_of_one_name_are_told_apart(crowd):
    first, _ = crowd.table("Sam Sam")
    first.sees("Sam (2) sits down")


@pytest.mark.parametrize(
    "name", ["<x-evil>", '"><x-evil a="', "' x-evil='", "{0}{{7}}{%x%}%s", "[a|b]", "=1+1", "&amp;"]
)
def test_a_hostile_name_stays_text_on_every_screen(site, crowd, name):
    evil = crowd.person(name).start_table()
    bob, cy = (crowd.person(guest).join(evil.code) for guest in ("Bob", name))
    pages = [bob.browser.get("/find/"), crowd.person("Dee").get(f"/t/{evil.code}")]
    assert name_of(evil.browser) == name
    bob.tap("Ready")
    cy.tap("Ready")
    site.script("1 6 6")
    evil.tap("Start")
    asker = crowd.person(name).join(evil.code)
    cy.tap("React")
    for tab, faces in ((evil, "146666"), (bob, "146666"), (cy, "146666")):
        crowd.hand(tab, faces)
    for tab in (evil, bob, cy):
        tab.tap("Ready")
    crowd.hand(evil, "146666")
    crowd.roll(bob, "222222")
    site.skip(60)
    evil.tap("Propose", ante="20")
    evil.tap("EndGame")
    bob.sees(f"{name} takes the pot")

    tabs = [tab.catch_up() for tab in (evil, bob, cy, asker)]
    pages += [tab.browser.get(f"/t/{tab.code}") for tab in tabs]
    sources = [page.source for page in pages]
    for message in (m for tab in tabs for m in tab.messages if m["type"] == "Changed"):
        sources += [message["log"], message["cues"], *(html for *_, html in message["regions"])]
    assert all(name in page.text for page in pages)
    for tag, attributes in Html("".join(set(sources))).elements:
        assert "x-evil" not in [tag, *attributes], json.dumps(attributes)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("   ", "Type a name"),
        ("\u200b", "Type a name"),
        ("Ann\u202e", "invisible"),
        ("A\x00nn", "invisible"),
        ("Z" + "\u0301" * 9, "accents"),
        ("A" * 21, "20 characters"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason_by_every_form(site, crowd, name, reason):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    for browser in (ann.browser, crowd.person("Bob")):
        for path in ("/", f"/t/{ann.code}/join", "/name"):
            assert reason in browser.post(path, name=name).text
    assert site.stored() == before
