"""Finding a table, getting into it, and its closing."""

from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed

from tables import joining
from tables.live import consumer
from tables.models import Table
from tables.screens import release
from tests.support.client import PATIENCE

SIX_HOURS = 6 * 60 * 60


def test_a_new_table_is_listed_until_its_host_makes_it_private(crowd):
    (ann,), bob = crowd.table("Ann"), crowd.person("Bob")
    assert bob.listed() == [ann.code]
    ann.tap("SetPrivate", private=True)
    assert bob.listed() == []
    polled = bob.get(f"/find/?release={release.current()}", {"HX-Request": "true"})
    assert ("HX-Refresh" in polled.headers, "Ann" in polled.text) == (False, False)
    ann.tap("SetPrivate", private=False)
    assert bob.listed() == [ann.code]


def test_a_private_table_is_reached_by_its_code(site, crowd):
    (ann,) = crowd.table("Ann")
    ann.tap("SetPrivate", private=True)
    crowd.person("Bob").post("/", name="Bob", code=ann.code)
    assert site.seated(ann.code) == ["Ann", "Bob"]


def test_only_tables_with_a_person_online_are_listed_the_newest_first(site, crowd):
    (old,), (new,), (deserted,) = map(crowd.table, ("Ann", "Bob", "Cy"))
    site.go_offline(deserted)
    assert old.browser.listed() == [new.code, old.code]


def test_a_code_works_however_it_is_typed_and_so_does_a_pasted_link(site, crowd):
    (ann,) = crowd.table("Ann")
    code, (link,) = ann.code, set(ann.html.values("data-copy"))
    assert link == f"{site.url}/t/{code}"
    ways = [code.lower(), f" {code[:3]} {code[3:]} ", "-".join(code), link, f"Play! {link}/?a=b"]
    for typed in ways:
        response = crowd.person("Bob").post("/", name="Bob", code=typed)
        assert response.headers["Location"] == f"/t/{code}"
    assert len(site.seated(code)) == 1 + len(ways)


def test_an_address_typed_loosely_leads_to_the_true_one(crowd):
    (ann,) = crowd.table("Ann")
    for typed in (ann.code.lower(), f"{ann.code}/", quote(f"{ann.code[:3]} {ann.code[3:]}")):
        assert ann.browser.get(f"/t/{typed}").headers["Location"] == f"/t/{ann.code}"


def test_a_code_that_is_no_tables_is_refused_in_words(site, crowd):
    bob = crowd.person("Bob")
    assert "No table has the code AAA AAA" in bob.post("/", name="Bob", code="aaaaaa").text
    assert "6 letters and digits" in bob.post("/", name="Bob", code="aaa").text
    page = bob.get("/t/AAAAAA")
    assert (page.status, "No such table" in page.text) == (404, True)
    with bob.socket("/t/AAAAAA/socket", site.url) as socket, pytest.raises(ConnectionClosed):
        socket.recv(PATIENCE)
    assert socket.close_code == consumer.NO_SUCH_TABLE
    assert not any(site.stored())


@pytest.mark.one_process
def test_a_code_that_is_taken_is_drawn_again(crowd, monkeypatch):
    codes = iter(["AAAAAA", "AAAAAA", "CCCCCC"])
    monkeypatch.setattr(joining, "new_code", lambda random: next(codes))
    assert [crowd.table(name)[0].code for name in ("Ann", "Bob")] == ["AAAAAA", "CCCCCC"]


def test_opening_a_tables_address_changes_nothing(site, crowd):
    (ann,) = crowd.table("Ann")
    before, visitor = site.stored(), crowd.person("Wes")
    assert visitor.request("HEAD", f"/t/{ann.code}").status == 200
    tab = visitor.open(ann.code)
    assert "Sit down" in tab.html.text
    site.hang_up(tab)
    for form in ("join", "leave"):
        assert ann.browser.get(f"/t/{ann.code}/{form}?name=Wes").status == 405
    assert site.stored() == before


def test_a_kicked_player_is_shown_the_door_and_has_to_ask(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    ann.tap("Kick")
    bob.sees("The host removed you")
    assert bob.browser.knock(bob.code) is None
    bob.sees("Waiting for Ann to let you in")
    assert site.seated(ann.code) == ["Ann"]
    site.skip(300)
    bob.sees("Nobody answered your request")


def test_a_refused_join_renames_nobody_and_stores_nobody(site, crowd):
    full = crowd.table("A B C D E F G H I J K L")[0].code
    (zed,) = crowd.table("Zed")
    before = site.stored()
    for browser in (zed.browser, crowd.person("New")):
        assert "full" in browser.post(f"/t/{full}/join", name="Other").text
        assert "full" in browser.post("/", name="Other", code=full).text
    assert site.stored() == before


@pytest.mark.parametrize("how", ["its last player leaves", "six hours pass"])
def test_a_closed_table_says_so_and_takes_nobody(site, crowd, how):
    ann, bob = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    if how == "six hours pass":
        site.skip(SIX_HOURS)
    else:
        bob.leave()
        ann.leave()
    ann.sees("This table has closed")
    before, cy = site.stored(), crowd.person("Cy")
    assert "This table has closed" in cy.open(ann.code).html.text
    assert ann.send(roll) == cy.knock(ann.code) == "This table has closed."
    ann.leave()
    assert cy.listed() == []
    assert f"/t/{ann.code}" not in ann.browser.get("/").html.values("href")
    assert site.stored() == before
    assert Table.objects.get().due_at is None
    assert site.faults(ann.code) == []


def test_find_a_table_shows_the_house_rules(crowd):
    (ann,) = crowd.table("Ann")
    ann.tap("SetOptions", tie="roll-off", length=5)
    listed = crowd.person("Wes").get("/find/").text
    assert ("Ties roll off" in listed, "5 rounds" in listed) == (True, True)


def test_a_hosts_next_table_starts_with_their_last_rules_and_a_guests_does_not(crowd):
    ann, bob = crowd.table("Ann Bob")
    ann.tap("SetOptions", tie="split", ante=25)
    for player in ann, bob:
        code = player.browser.start_table().code
        door = crowd.person("Wes").get(f"/t/{code}").html.text
        assert ("Ties split" in door, "Ante 10" in door) == (player is ann, True)


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        ("friends", {"tie": "split"}, {"tie": "roll-off"}),
        ("party", {"rounds": 5}, {"rounds": 20}),
    ],
)
@pytest.mark.parametrize("changes_them", [False, True])
def test_rules_go_to_whoever_chose_them_and_not_to_whoever_hosted_last(
    site, crowd, game, first, second, changes_them
):
    ann, bob = crowd.table("Ann Bob", game)
    standard = site.state(ann.code).options
    assert ann.send({"type": "SetOptions"} | first) is None
    ann.leave()
    if changes_them:
        assert bob.send({"type": "SetOptions"} | second) is None
    rules = [site.state(tab.browser.start_table(game).code).options for tab in (ann, bob)]
    assert rules == [standard.but(**first), standard.but(**second) if changes_them else standard]


def test_a_closed_game_of_one_does_not_speak_of_everyone(crowd):
    ann = crowd.person("Ann").start_table("dealer")
    ann.leave()
    ann.sees("Its player left it")
