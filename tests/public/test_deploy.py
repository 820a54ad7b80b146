"""What `deploy/` holds, run or verified by its own tools."""

import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tables.identity import COOKIE
from tests import services
from tests.client import Browser
from tests.crowd import Crowd
from tests.server import ROOT, Server, manage

DEPLOY = ROOT / "deploy"
HOST = "localhost"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(services.Service):
    """The shipped configuration, with only its ports, host name and certificate changed."""

    def __init__(self, servers):
        self.servers = servers

    def prepare(self):
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", f"/CN={HOST}", "-addext", f"subjectAltName=DNS:{HOST}"]
        command = ["openssl", *request.split(), *names]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        site, self.plain_port = (DEPLOY / "nginx.conf").read_text(), services.free_port()
        for shipped, ours in {
            "/etc/letsencrypt/live/midnight.example.org": self.folder,
            "midnight.example.org": HOST,
            "listen [::]": "# listen [::]",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8001 ": f":{self.servers[0].port} ",
            ":8002 ": f":{self.servers[1].port} ",
        }.items():
            assert shipped in site
            site = site.replace(shipped, str(ours))
        paths = " ".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        around = "daemon off; master_process off; pid pid; events {} http { access_log off;"
        (self.folder / "nginx.conf").write_text(f"{around} {paths}\n{site} }}")
        tested = subprocess.run([*self.command(), "-t"], capture_output=True, text=True)
        assert tested.returncode == 0, tested.stderr
        self.url = f"https://{HOST}:{self.port}"

    def command(self):
        return [services.find("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def script(self, rolls):
        self.servers[0].script(rolls)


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
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.folder / "fullchain.pem"))
        yield proxy
    assert one.log.read_text() == ""


def test_a_game_is_played_over_https_and_outlives_either_process(nginx):
    with Crowd(nginx) as crowd:
        ann, bob = crowd.game("Ann Bob")
        crowd.hand(ann, "145555")
        nginx.servers[0].kill()
        assert ann.reconnects()
        assert bob.reconnects()
        crowd.hand(bob, "146666")
        ann.sees("Bob takes the pot")
    cookies = ann.page.headers.get_all("Set-Cookie")
    assert any(COOKIE in cookie for cookie in cookies)
    assert all("Secure" in cookie for cookie in cookies)
    assert "max-age" in ann.page.headers["Strict-Transport-Security"]
    assert f"{nginx.url}/t/{ann.code}" in ann.page.html.values("data-copy")


def test_the_proxy_keeps_out_what_the_site_must_not_be_told(nginx):
    visitor, direct = Browser(nginx.url, "Mal"), Browser(nginx.servers[0].url, "A monitor")
    forged = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(4)]
    assert [visitor.get("/t/AAAAAA", headers).status for headers in forged] == [404, 404, 404, 429]
    token = {"Authorization": "Bearer a long enough token"}
    assert (visitor.get("/metrics", token).status, direct.get("/metrics", token).status) == (
        404,
        200,
    )
    assert visitor.get("/health").status == direct.get("/health").status == 200
    assert visitor.get("/", {"Host": "elsewhere.test"}).status == 400
    plain = Browser(f"http://{HOST}:{nginx.plain_port}", "Ann").get("/find/")
    assert (plain.status, plain.headers["Location"]) == (301, f"https://{HOST}/find/")


def test_djangos_deployment_checks_find_nothing(tmp_path, https):
    result = manage(tmp_path, "check", "--deploy", "--fail-level", "DEBUG", **https)
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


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
