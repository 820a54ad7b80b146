"""What `deploy/` holds, run or verified by its own tools."""

import re
import subprocess
import sys

import pytest

from tables.players.cookies import COOKIE
from tests.support import services
from tests.support.client import Browser
from tests.support.crowd import Crowd
from tests.support.proxies import DEPLOY, HOST, Caddy, Nginx
from tests.support.server import Server, manage

TOKEN = {"Authorization": "Bearer a long enough token"}


@pytest.fixture
def https(variables):
    return variables | {"MIDNIGHT_URL": f"https://{HOST}"}


@pytest.fixture
def nginx(needs, tmp_path, https, monkeypatch):
    needs("nginx")
    https |= {
        "MIDNIGHT_LIMITS": "wrong_codes_an_hour=3",
        "MIDNIGHT_METRICS_TOKEN": "a long enough token",
    }
    with (
        Server(tmp_path, **https) as one,
        Server(tmp_path, **https) as other,
        Nginx([one, other]) as proxy,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        yield proxy
    assert one.log.read_text() == ""


def tables_at(server):
    metrics = Browser(server.url, "A monitor").get("/metrics", TOKEN).source
    return float(re.search(r"^midnight_tables (.+)", metrics, re.MULTILINE)[1])


def test_each_table_is_kept_on_one_process_and_the_tables_are_shared_out(nginx):
    with Crowd(nginx) as crowd:
        for _ in range(24):
            crowd.table("Ann Bob")
        counts = list(map(tables_at, nginx.servers))
    assert sum(counts) == 24
    assert all(counts)


def test_while_every_process_is_down_our_page_says_so_and_tries_again(nginx):
    ann = Browser(nginx.url, "Ann")
    ann.get("/")
    for server in nginx.servers:
        server.kill()
    for down in (ann.get("/t/AAAAAA"), ann.get("/static/x.css"), ann.post("/", name="Ann")):
        assert (down.status, down.headers.get_content_type()) == (502, "text/html")
        assert (down.headers["Refresh"], down.headers["Cache-Control"]) == ("3", "no-store")
        assert "Back in a moment" in down.text
        assert down.headers["X-Refusal"] in down.text
    nginx.servers[1].start()
    services.eventually(lambda: ann.get("/").status == 200)


def test_the_address_that_serve_announces_is_the_one_that_answers(nginx):
    server = nginx.servers[0]
    through = f"through a proxy to 127.0.0.1:{server.port}"
    assert server.announced == f"Midnight is open at https://{HOST}/ {through}\n"
    assert Browser(nginx.url, "Ann").get("/", {"Host": HOST}).status == 200


def test_a_game_is_played_over_https_and_outlives_either_process(nginx):
    with Crowd(nginx) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.hand(ann, "145555")
        max(nginx.servers, key=tables_at).kill()
        assert ann.reconnects()
        assert bob.reconnects()
        crowd.hand(bob, "146666")
        ann.sees("Bob takes the pot")
    cookies = ann.page.headers.get_all("Set-Cookie")
    assert any(COOKIE in cookie for cookie in cookies)
    assert all("Secure" in cookie for cookie in cookies)
    assert ann.page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert f"{nginx.url}/t/{ann.code}" in ann.page.html.values("data-copy")


def test_the_proxy_keeps_out_what_the_site_must_not_be_told(nginx):
    visitor, direct = Browser(nginx.url, "Mal"), Browser(nginx.servers[0].url, "A monitor")
    forged = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(4)]
    assert [visitor.get("/t/AAAAAA", headers).status for headers in forged] == [404, 404, 404, 429]
    assert [asker.get("/metrics", TOKEN).status for asker in (visitor, direct)] == [404, 200]
    assert visitor.get("/health").status == direct.get("/health").status == 200
    assert visitor.get("/", {"Host": "elsewhere.test"}).status == 400
    plain = Browser(f"http://{HOST}:{nginx.plain_port}", "Ann").get("/find/")
    assert (plain.status, plain.headers["Location"]) == (301, f"https://{HOST}/find/")


@pytest.mark.parametrize(("proxy", "program"), [(Nginx, "nginx"), (Caddy, "caddy")])
def test_behind_a_cdn_each_visitor_has_their_own_limits(
    needs, tmp_path, https, monkeypatch, proxy, program
):
    needs(program)
    https |= {"MIDNIGHT_LIMITS": "wrong_codes_an_hour=1", "MIDNIGHT_PROXIES": "2"}
    with Server(tmp_path, **https) as server, proxy([server, server]) as front:
        monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
        cdn = Browser(front.url, "A CDN")
        visitors = ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]
        guesses = [cdn.get("/t/AAAAAA", {"X-Forwarded-For": it}).status for it in visitors]
    assert guesses == [404, 404, 429]


def test_the_nightly_upkeep_backs_up_before_it_prunes_and_audits_whatever_happened():
    unit = (DEPLOY / "midnight-upkeep.service").read_text()
    steps = re.findall(r"^Exec(\w+)=/opt/midnight/bin/midnight (.*)", unit, re.MULTILINE)
    assert steps == [("Start", "backup"), ("Start", "prune"), ("StopPost", "audit")]


def test_djangos_deployment_checks_find_nothing(tmp_path, https):
    result = manage(tmp_path, "check", "--deploy", "--fail-level", "DEBUG", **https)
    assert result.stdout == "System check identified no issues (2 silenced).\n", result.stderr


def test_systemd_finds_no_fault_in_the_units(tmp_path, needs):
    units = [unit.name for unit in DEPLOY.glob("midnight*")]
    for unit in units:
        # It checks that the command exists.
        text = (DEPLOY / unit).read_text().replace("/opt/midnight/bin/midnight", sys.executable)
        (tmp_path / unit).write_text(text)
    paths = [tmp_path / unit.replace("@", "@8001") for unit in units]
    result = subprocess.run(
        [needs("systemd-analyze"), "verify", *paths], capture_output=True, text=True
    )
    assert len(units) == 3
    assert result.returncode == 0, result.stderr
    assert "midnight" not in result.stderr
