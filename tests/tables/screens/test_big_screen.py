"""The big screen watches, and can do nothing else."""

import json

import pytest

from tests.support.client import PATIENCE


def test_it_shows_the_dice_the_score_to_beat_and_the_way_in(crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "145556")
    crowd.roll(bob, "123466")
    page = crowd.person("Television").get(f"/t/{ann.code}/tv")
    assert "Score to beat set by Ann 21" in page.text
    assert "Rolled: 1 2 3 4 6 6" in page.html.values("aria-label")
    assert f"{ann.code[:3]} {ann.code[3:]}" in page.text


def test_even_the_hosts_own_browser_gets_no_controls_and_can_send_nothing(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    roll, before = ann.command("Roll"), site.stored()
    assert not ann.browser.get(f"/t/{ann.code}/tv").html.values("data-command")
    with ann.browser.socket(f"/t/{ann.code}/tv/socket?version=0", site.url) as socket:
        socket.send(json.dumps(roll))
        while (message := json.loads(socket.recv(PATIENCE)))["type"] != "Reply":
            assert "data-command" not in json.dumps(message)
    assert message["refused"]
    assert site.stored() == before


@pytest.mark.parametrize("game", ["phone", "practice", "dealer"])
def test_a_game_of_one_browser_is_not_shown(crowd, game):
    code = crowd.person("Annabel").start_table(game).code
    for address in f"/t/{code}/tv", f"/t/{code}":
        assert "Annabel" not in crowd.person("Zed").get(address).source


def test_a_typed_code_opens_it_and_seats_nobody(site, crowd):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    answer = crowd.person("Television").get(f"/tv/?code={ann.code[:3]}+{ann.code[3:].lower()}")
    assert (answer.status, answer.headers["Location"]) == (302, f"/t/{ann.code}/tv")
    assert site.stored() == before


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [("", "6 letters and digits"), ("%00%3Cb%3E", "6 letters and digits"), ("OOOOOO", "no table")],
)
def test_a_code_that_is_no_tables_gets_a_sentence(crowd, typed, sentence):
    assert sentence in crowd.person("Television").get(f"/tv/?code={typed}").text.lower()


def test_its_policy_names_its_own_socket_for_a_browser_to_which_self_is_not_enough(site, crowd):
    (ann,) = crowd.table("Ann")
    policy = ann.browser.get(f"/t/{ann.code}/tv").headers["Content-Security-Policy"]
    host = site.url.removeprefix("http://")
    assert f"connect-src 'self' ws://{host} wss://{host}" in policy.split("; ")
