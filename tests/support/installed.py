"""Checks a wheel, and the `midnight` command that it installed. `.ci/wheel` runs this."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from tests.support.client import Browser
from tests.support.server import ROOT, environment, manage

PACKAGES = ("midnight", "moderation", "clubs", "dealer", "coach", "tables")
PAGES = ("/", "/dealer/", "/find/", "/how-to-play/", "/clubs/", "/me/", "/admin/login/")


def check_contents(wheel):
    def files(folder):
        found = (file for file in (ROOT / folder).rglob("*") if file.is_file())
        names = (file.relative_to(ROOT / folder) for file in found if file.suffix != ".pyc")
        return {f"{folder}/{name.as_posix()}" for name in names}

    expected = set().union(*map(files, PACKAGES))
    packed = {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == expected, packed ^ expected


def check_command(midnight, folder):
    env = environment(folder / "data")
    for name in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE"):
        env.pop(name, None)
    elsewhere = {"cwd": folder, "env": env, "text": True}
    commands = subprocess.check_output([midnight, "help", "--commands"], **elsewhere)
    assert commands == manage(folder / "data", "help", "--commands").stdout
    serve = [midnight, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **elsewhere) as server:
        try:
            play(re.search(r"http://[\d.:]+", server.stdout.readline())[0])
        finally:
            server.kill()
    subprocess.run([midnight, "audit"], check=True, **elsewhere)


def play(url):
    ann = Browser(url, "Ann").start_table()
    bob = Browser(url, "Bob").join(ann.code)
    bob.tap("Ready")
    ann.tap("Start")
    bob.sees("Round 1")
    alone = [ann.browser.start_table(game) for game in ("dealer", "practice", "phone")]
    alone[0].tap("Roll")
    pages = [*map(ann.browser.get, PAGES), *(tab.page for tab in (ann, *alone))]
    assert [page.status for page in pages] == [200] * len(pages)
    assert "Tisch" in ann.browser.get("/", {"Accept-Language": "de"}).text
    links = {link for page in pages for link in page.html.values("src") + page.html.values("href")}
    for link in links:
        if link.startswith("/static/"):
            assert ann.browser.request("HEAD", link.partition("#")[0]).status == 200, link


if __name__ == "__main__":
    check_contents(sys.argv[1])
    with tempfile.TemporaryDirectory() as empty:
        check_command(sys.argv[2], Path(empty))
