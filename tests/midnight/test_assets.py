"""Static files: hashed, compressed, kept for good, and collected with no step by anyone."""

import gzip
import re

import pytest
from django.templatetags.static import static
from rcssmin import cssmin

from midnight import assets
from tables.screens import release
from tests.support.client import Browser
from tests.support.server import Server

GZIP = {"Accept-Encoding": "gzip, deflate"}
SOURCES = release.static_files()


def minified(name):
    return cssmin(SOURCES[f"css/{name}.css"].read_bytes())


def body(response):
    assert response.status_code == 200
    return b"".join(response)


def test_a_stylesheet_comes_compressed_with_its_imports_in_order(client):
    response = client.get(static("css/midnight.css"), headers=GZIP)
    text = gzip.decompress(body(response))
    first, last = map(minified, ("tokens", "sideways"))
    assert b"@import" not in text
    assert text.index(first) < text.index(last)
    assert response["Content-Type"].startswith("text/css")
    assert not response.cookies


def test_a_hashed_name_is_cached_for_good_and_a_plain_one_is_not(client):
    assert re.fullmatch(r"/static/js/table\.\w{12}\.js", static("js/table.js"))
    assert "immutable" in client.get(static("js/table.js"))["Cache-Control"]
    assert client.get("/static/js/table.js")["Cache-Control"] == "max-age=60, public"


def test_an_unchanged_file_is_not_sent_again(client):
    etag = client.get(static("css/midnight.css"), headers=GZIP)["ETag"]
    again = client.get(static("css/midnight.css"), headers=GZIP | {"If-None-Match": etag})
    assert (again.status_code, b"".join(again)) == (304, b"")


@pytest.mark.parametrize("accepted", ["", "identity"])
def test_a_client_without_gzip_gets_the_file_uncompressed(client, accepted):
    response = client.get(static("css/tokens.css"), headers={"Accept-Encoding": accepted})
    assert body(response) == minified("tokens")


def test_no_script_has_to_fetch_another(client):
    for name in (name for name in SOURCES if re.match(r"(js|moderation)/.*\.js", name)):
        assert not re.search(rb"^import\b", body(client.get(static(name))), re.MULTILINE)
    assert b"new WebSocket" in body(client.get(static("js/table.js")))


def test_a_release_is_collected_once_and_takes_the_place_of_the_last(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "static_files", lambda: {"a.css": SOURCES["css/tokens.css"]})
    for name in "old", "new":
        monkeypatch.setattr(release, "current", lambda name=name: name)
        assets._collect_under(tmp_path)
    assert [folder.name for folder in tmp_path.iterdir()] == ["new"]
    monkeypatch.setattr(assets, "_collect", None)
    assert assets._collect_under(tmp_path) == tmp_path / "new"


@pytest.mark.slow
def test_while_debugging_files_keep_their_own_names(tmp_path):
    with Server(tmp_path, MIDNIGHT_DEBUG="on") as server:
        browser = Browser(server.url, "Ann")
        assert "/static/css/midnight.css" in browser.get("/").html.values("href")
        assert '@import "tokens.css"' in browser.get("/static/css/midnight.css").source
