"""A form acts for the player that it was drawn for, or for nobody."""

import pytest

from tables.models import Player, RecoveryKey
from tables.players.cookies import COOKIE
from tables.players.middleware import ANOTHER_PLAYER, RELOAD
from tests.support.installed import PACKAGES
from tests.support.server import ROOT

TEMPLATES = [page for app in PACKAGES for page in (ROOT / app).glob("**/templates/**/*.html")]


def test_every_form_of_a_players_says_whom_it_is_for():
    pages = [page for page in TEMPLATES if "admin" not in page.parts]
    assert [page.name for page in pages if "csrf_token" in page.read_text()] == []
    posts = [page for page in pages if 'method="post"' in page.read_text()]
    assert [page.name for page in posts if "{% sender_fields %}" not in page.read_text()] == []


@pytest.mark.parametrize("path", ["/", "/me/", "/me/recovery-key/", "/clubs/", "/colour"])
def test_a_form_left_open_by_a_forgotten_player_does_nothing_and_says_so(site, crowd, path):
    (tab,) = crowd.table("Ann")
    ann = tab.browser
    drawn_for = ann.get("/me/").html.field("page_key")
    assert ann.post("/me/", page_key=drawn_for).status == 302
    site.hang_up(tab)
    before = site.stored()
    fields = {"name": "Ann", "go": "friends", "colour": "sky", "page_key": drawn_for}
    response = ann.post(path, **fields)
    assert (response.status, response.headers["X-Refusal"]) == (409, f"{ANOTHER_PLAYER} {RELOAD}")
    assert ANOTHER_PLAYER in response.text
    assert (site.stored(), RecoveryKey.objects.count()) == (before, 0)


def test_a_tables_page_names_its_player_for_the_forms_that_come_later(crowd):
    (ann,), (bob,) = crowd.table("Ann"), crowd.table("Bob")
    page = ann.browser.get(f"/t/{ann.code}").html
    assert page.field("page_key") in page.values("hx-headers")[0]
    headers = bob.browser.form_headers() | {"X-Page-Key": page.field("page_key")}
    assert bob.browser.request("POST", "/name", "name=Al", headers).status == 409
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bob"}


@pytest.mark.parametrize("path", ["/how-to-play/", "/offline/", "/worker.js"])
def test_a_page_that_is_the_same_for_everyone_sets_no_cookie(crowd, path):
    ann = crowd.person("Ann")
    assert (ann.get(path).status, ann.cookies) == (200, {})


def test_a_reply_that_sets_the_cookie_is_kept_from_shared_caches(crowd):
    ann = crowd.person("Ann")
    for response in ann.get("/"), ann.post("/colour", colour="sky"):
        assert any(line.startswith(COOKIE) for line in response.headers.get_all("Set-Cookie"))
        assert "private" in response.headers["Cache-Control"]
