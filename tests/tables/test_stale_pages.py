"""A form that is sent twice, or from a page that was left open."""

from functools import partial
from urllib.parse import urlencode

import pytest

from tables.models import Player, Table
from tables.modes import MODES
from tables.players.middleware import ANOTHER_PLAYER, RELOAD
from tests.support.crowd import at_once
from tests.support.devices import new_link, use


def form_of(browser, path):
    """Its fields as the page has them, which is what a browser sends if nothing is typed."""
    inputs = (found for tag, found in browser.get(path).html.elements if tag == "input")
    return {found["name"]: found.get("value", "") for found in inputs if "name" in found}


@pytest.mark.parametrize("game", MODES)
@pytest.mark.parametrize("page", ["/", "/find/", "/dealer/find/"])
def test_a_form_that_is_sent_many_times_at_once_opens_one_table(crowd, game, page):
    ann = crowd.person("Ann")
    send = partial(ann.post, "/", go=game, **form_of(ann, page))
    answers = [*at_once(send, send, send), send()]
    (code,) = Table.objects.values_list("code", flat=True)
    assert {answer.headers["Location"] for answer in answers} == {f"/t/{code}"}


def test_a_new_page_opens_another_table_and_so_does_the_old_one_once_its_table_is_left(crowd):
    ann = crowd.person("Ann")
    old = form_of(ann, "/")
    first = ann.post("/", go="friends", **old).headers["Location"]
    second = ann.post("/", go="friends", **form_of(ann, "/")).headers["Location"]
    ann.post(f"{first}/leave")
    assert len({first, second, ann.post("/", go="friends", **old).headers["Location"]}) == 3


def test_two_players_with_one_token_get_a_table_each(crowd):
    for name in "Ann", "Bob":
        crowd.person(name).post("/", name=name, go="friends", token="the same")
    assert Table.objects.count() == 2


@pytest.mark.parametrize("page", ["home", "find", "door"])
def test_a_name_that_was_not_edited_never_replaces_a_newer_one(site, crowd, page):
    (ann,), (rude,) = crowd.table("Ann"), crowd.table("Rude")
    path, target = {
        "home": ("/", "/"),
        "find": ("/find/", "/"),
        "door": (f"/t/{ann.code}", f"/t/{ann.code}/join"),
    }[page]
    left_open = form_of(rude.browser, path)
    Player.objects.filter(name="Rude").update(name="Calm Owl")
    assert rude.browser.post(target, go="friends", **left_open).status == 302
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann", "Calm Owl"]


def test_after_forget_me_an_open_page_seats_nobody_and_stores_no_old_name(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    left_open = form_of(bob.browser, f"/t/{ann.code}")
    bob.browser.post("/me/")
    headers = bob.browser.form_headers() | {"HX-Request": "true"}
    answer = bob.browser.request("POST", f"/t/{ann.code}/join", urlencode(left_open), headers)
    assert answer.headers["X-Refusal"] == f"{ANOTHER_PLAYER} {RELOAD}"
    assert site.seated(ann.code) == ["Ann"]
    assert "Bob" not in str(site.stored())


def test_forget_me_on_a_page_left_open_spares_the_player_that_the_browser_has_become(crowd):
    (ann,), (bob,) = crowd.table("Ann"), crowd.table("Bob", "practice")
    left_open = form_of(bob.browser, "/me/")
    assert use(bob.browser, new_link(ann.browser)[0]) is None
    assert ANOTHER_PLAYER in bob.browser.post("/me/", **left_open).text
    assert Player.objects.filter(name="Ann").exists()

    fresh = form_of(bob.browser, "/me/")
    assert [bob.browser.post("/me/", **fresh).status for _ in range(2)] == [302, 409]
    assert not Player.objects.filter(name="Ann").exists()


def test_enter_at_home_saves_the_name_and_opens_nothing(crowd):
    ann = crowd.person("Ann")
    answer = ann.post("/dealer/", **form_of(ann, "/") | {"name": "Annie", "go": "enter"})
    assert (answer.headers["Location"], Table.objects.count()) == ("/dealer/", 0)
    assert form_of(ann, "/")["name"] == "Annie"


def test_a_name_is_saved_by_itself_or_refused_in_words(crowd):
    ann = crowd.person("Ann")
    assert ann.post("/name", name=" Annie ").text == ""
    assert "20 characters" in ann.post("/name", name="x" * 21).text
    assert form_of(ann, "/")["name"] == "Annie"


def test_home_tells_asking_from_sitting(crowd):
    ann, _ = crowd.game("Ann Bob")
    (cy := crowd.person("Cy")).knock(ann.code)
    assert "You have asked to join" in cy.get("/").text
    ann.tap("Answer", let_in=True)
    assert "You have a seat at" in cy.get("/").text


def test_the_dice_of_a_dealer_that_was_left_are_still_in_reach(site, crowd):
    (ann,) = crowd.table("Ann", "dealer")
    crowd.roll(ann, "146666")
    ann.leave()
    assert f"/t/{ann.code}#proof" in ann.browser.get("/dealer/wallet/").html.values("href")
    assert "1" in ann.browser.get(f"/t/{ann.code}").html.values("data-finished")
    assert ann.browser.get(f"/t/{ann.code}/dice/1.json").status == 200
