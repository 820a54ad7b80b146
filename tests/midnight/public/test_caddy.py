"""Plain `serve`, with no setting, behind a real Caddy that ends TLS."""

from contextlib import closing
from http.client import HTTPSConnection

import pytest

from tests.support.client import Browser
from tests.support.crowd import Crowd
from tests.support.proxies import HOST, Caddy
from tests.support.server import Server


@pytest.fixture
def caddy(needs, tmp_path, monkeypatch):
    needs("caddy")
    with (
        Server(tmp_path, MIDNIGHT_LIMITS="wrong_codes_an_hour=2") as server,
        Caddy([server]) as proxy,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        yield proxy
    assert server.log.read_text() == ""


def test_a_game_is_played_with_https_links_and_secure_cookies_and_outlives_a_restart(caddy):
    with Crowd(caddy) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.hand(ann, "145555")
        caddy.servers[0].kill()
        down = ann.browser.get(f"/t/{ann.code}")
        assert (down.status, down.headers["Refresh"]) == (502, "3")
        assert down.headers.get_content_type() == "text/html"
        assert "Back in a moment" in down.text
        assert "place-content: center" in down.source
        caddy.servers[0].start()
        assert ann.reconnects()
        assert bob.reconnects()
        crowd.hand(bob, "146666")
        ann.sees("Bob takes the pot")
    assert f"{caddy.url}/t/{ann.code}" in ann.page.html.values("data-copy")
    assert {"Secure" in cookie for cookie in ann.page.headers.get_all("Set-Cookie")} == {True}


def test_each_visitor_is_counted_by_an_address_that_they_cannot_forge(caddy):
    def guess(source, forged):
        with closing(HTTPSConnection(HOST, caddy.port, source_address=(source, 0))) as visitor:
            visitor.request("GET", "/t/AAAAAA", headers={"X-Forwarded-For": forged})
            return visitor.getresponse().status

    assert [guess("127.0.0.2", f"192.0.2.{number}") for number in range(3)] == [404, 404, 429]
    assert guess("127.0.0.3", "127.0.0.2") == 404
    page = Browser(caddy.url, "Mal").get("/", {"X-Forwarded-Proto": "http"})
    assert "Secure" in page.headers["Set-Cookie"]
