"""The shipped nginx and Caddy, with only their ports, host name and certificate changed."""

import subprocess

from tests.support import services
from tests.support.server import ROOT

DEPLOY = ROOT / "deploy"
HOST = "localhost"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy(services.Service):
    """It ends TLS for these servers. A client must trust its `certificate`."""

    def __init__(self, servers):
        self.servers = servers

    def prepare(self):
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", f"/CN={HOST}", "-addext", f"subjectAltName=DNS:{HOST}"]
        command = ["openssl", *request.split(), *names]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.url, self.certificate = f"https://{HOST}:{self.port}", self.folder / "fullchain.pem"
        self.configure()

    def script(self, rolls):
        self.servers[0].script(rolls)


class Nginx(Proxy):
    def configure(self):
        self.plain_port = services.free_port()
        changes = {
            "/etc/letsencrypt/live/midnight.example.org": self.folder,
            "midnight.example.org": HOST,
            "listen [::]": "# listen [::]",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8001 ": f":{self.servers[0].port} ",
            ":8002 ": f":{self.servers[1].port} ",
        }
        paths = " ".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
        around = "daemon off; master_process off; pid pid; events {} http { access_log off;"
        site = _shipped("nginx.conf", changes)
        (self.folder / "nginx.conf").write_text(f"{around} {paths}\n{site} }}")

    def command(self):
        return [services.find("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]


class Caddy(Proxy):
    def configure(self):
        changes = {
            "midnight.example.org": self.url,
            "respond /metrics": "bind 127.0.0.1\ntls fullchain.pem privkey.pem\nrespond /metrics",
            ":8001": f":{self.servers[0].port}",
        }
        alone = "{\nadmin off\nauto_https off\n}\n"
        (self.folder / "Caddyfile").write_text(alone + _shipped("Caddyfile", changes))

    def command(self):
        homes = (f"XDG_{kind}_HOME={self.folder}" for kind in ("CONFIG", "DATA"))
        return ["env", *homes, services.find("caddy"), "run"]


def _shipped(name, changes):
    text = (DEPLOY / name).read_text()
    for shipped, ours in changes.items():
        assert shipped in text
        text = text.replace(shipped, str(ours))
    return text
