"""Other sites are kept out, and secrets are kept in."""

import base64
import json

import pytest
from django.conf import settings
from websockets.exceptions import InvalidStatus

from tables.models import Connection, Table
from tables.players.cookies import COOKIE
from tables.rules.dice import SeededDice
from tests.support.cookies import player_id

FORMS = ["/", "/t/{}/join", "/name", "/t/{}/leave"]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_needs_its_token_and_our_origin(site, crowd, form):
    (ann,), other = crowd.table("Ann"), crowd.person("Mal")
    good, before = ann.browser.form_headers(), site.stored()
    for bad in (
        {"X-CSRFToken": ""},
        {"X-CSRFToken": other.form_headers()["X-CSRFToken"]},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        response = ann.browser.request("POST", form.format(ann.code), "name=Mal", good | bad)
        assert response.status == 403
        assert "That form has gone stale" in response.text
    assert site.stored() == before


def test_the_token_in_each_pages_forms_is_accepted(crowd):
    (ann,) = crowd.table("Ann")
    for path in ("/", "/find/", f"/t/{ann.code}"):
        newcomer = crowd.person("Bob")
        page = newcomer.get(path).html
        assert page.values("name").count("csrfmiddlewaretoken") == page.values("method").count(
            "post"
        )
        body = f"name=Bob&go=find&csrfmiddlewaretoken={page.field('csrfmiddlewaretoken')}"
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        assert newcomer.request("POST", "/", body, headers).status == 302


def test_another_sites_form_does_not_replace_the_players_cookie(crowd):
    # SameSite leaves the cookie out of such a request, but the answer could still overwrite it.
    cookieless = crowd.person("Ann")
    assert cookieless.request("POST", "/", "", {"Origin": "http://elsewhere.test"}).status == 403
    assert COOKIE not in cookieless.cookies


def test_a_socket_from_any_other_origin_is_turned_away(site, crowd):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    before, host = site.stored(), site.url.removeprefix("http://")
    others = ["http://elsewhere.test", "http://127.0.0.1:1", "http://127.0.0.1", None, "null", ""]
    others += [f"{site.url}.elsewhere.test", f"{site.url}@elsewhere.test", f"file://{host}"]
    for origin in (*others, host, "http://["):
        with pytest.raises(InvalidStatus) as refusal:
            ann.browser.socket(f"/t/{ann.code}/socket", origin).__enter__()
        assert refusal.value.response.status_code in (400, 403), origin
    assert site.stored() == before
    assert not Connection.objects.exists()


@pytest.mark.parametrize("more", ["/" + "x" * 4000, "/x", "?x", "#x"], ids=len)
def test_an_origin_with_more_than_a_host_is_turned_away(site, crowd, more):
    """It would become the table's link, and a long one's QR code keeps every table waiting."""
    (ann,) = crowd.table("Ann")
    with (
        pytest.raises(InvalidStatus),
        ann.browser.socket(f"/t/{ann.code}/socket", site.url + more) as socket,
    ):
        socket.recv()


@pytest.mark.parametrize("path", ["/", "/t/AAA/socket", "/t/AAAAAA/socket%0A", "/%00", "/%ff"])
def test_a_socket_to_any_other_address_is_turned_away(site, crowd, path):
    with pytest.raises(InvalidStatus) as refusal:
        crowd.person("Ann").socket(path, site.url).__enter__()
    assert refusal.value.response.status_code == 403


def test_no_secret_seed_player_id_or_cookie_is_in_any_page_or_message(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    code, watcher = ann.code, crowd.person("Wes").open(ann.code)
    sent = []

    def look():
        for browser in crowd.browsers:
            sent.extend(browser.get(path).source for path in ("/", "/find/", f"/t/{code}"))

    bob.tap("Ready")
    look()
    site.script("1 6")
    ann.tap("Start")
    asker = crowd.person("Cy").join(code)
    crowd.hand(ann, "145555")
    crowd.roll(bob, "146666")
    look()
    bob.tap("Keep", faces=bob.dice)
    look()
    ann.tap("EndGame")
    look()
    site.heartbeat()
    for tab in (ann, bob, asker, watcher):
        sent.append(json.dumps(tab.catch_up().messages, ensure_ascii=False))

    secret = bytes(Table.objects.get().secret)
    hidden = [settings.SECRET_KEY]
    for key in (secret, *map(SeededDice(secret).seed, range(4))):
        hidden += [key.hex(), base64.b64encode(key).decode()[:40], repr(key)[2:-1]]
    for browser in crowd.browsers:
        hidden += [player_id(browser.cookies), *browser.cookies.values()]
    everything = "".join(sent)
    assert "takes the pot" in everything
    assert [text for text in hidden if text in everything] == []


def test_a_covered_die_is_not_drawn_until_it_is_called(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    ann.tap("SetOptions", tops_or_bottoms=True)
    bob.tap("Ready")
    site.script("1 6 146662 2")
    ann.tap("Start")
    ann.tap("Roll")
    ann.tap("Keep", faces=[1, 4, 6, 6, 6])
    bob.sees("Ann rolls the last die, covered")
    assert list(site.rolls) == [(2,)]
    ann.tap("Call", side="bottom")
    bob.sees("Ann calls bottom: a 5")
