"""Titles, robots.txt and the sitemap, and which pages are compressed."""

import gzip
import re
from xml.etree import ElementTree

import pytest

from tests.support.clubs import found

GZIP = {"Accept-Encoding": "gzip"}


def in_sitemap(browser):
    tree = ElementTree.fromstring(browser.get("/sitemap.xml").body)
    return [element.text for element in tree.iterfind(".//{*}loc")]


def canonical(page):
    return [it["href"] for _, it in page.html.elements if it.get("rel") == "canonical"]


def test_each_page_of_the_sitemap_has_its_own_title_and_description(site, crowd):
    robot, said = crowd.person(""), []
    addresses = in_sitemap(robot)
    for address in addresses:
        page = robot.get(address.removeprefix(site.url))
        assert (page.status, page.headers["X-Robots-Tag"], canonical(page)) == (200, None, [])
        assert "noindex" not in page.source
        said += re.findall(r'<title>(.+?)</title>|name="description" content="(.+?)"', page.source)
    assert len(set(said)) == 2 * len(addresses) == 16
    for words in "Midnight dice game", "1-4-24", "rules", "strategy", "odds", "score sheet":
        assert words in str(said)
    assert f"Sitemap: {site.url}/sitemap.xml" in robot.get("/robots.txt").source


@pytest.mark.one_process
def test_with_a_public_address_everything_names_that_one(crowd, settings):
    settings.URL, robot = "https://midnight.test", crowd.person("")
    assert canonical(robot.get("/explorer/?roll=123456")) == ["https://midnight.test/explorer/"]
    assert in_sitemap(robot)[0] == "https://midnight.test/"
    assert "Sitemap: https://midnight.test/sitemap.xml" in robot.get("/robots.txt").source
    assert canonical(robot.get("/me/")) == []


def test_tables_clubs_and_what_is_a_players_own_are_never_indexed(crowd):
    ann, _ = crowd.between_rounds("Ann Bob")
    table = f"/t/{ann.code}"
    for path in (
        *(table, f"{table}/tv", f"{table}/dice/1.json", "/find/", found(ann.browser), "/clubs/"),
        *("/me/", "/me/data/", "/hands/", "/hands/hands.json", "/dealer/wallet/", "/admin/login/"),
    ):
        page = ann.browser.get(path)
        assert (page.status, page.headers["X-Robots-Tag"]) == (200, "noindex"), path


def test_a_page_is_compressed_to_a_length_that_varies(crowd):
    ann = crowd.person("Ann")
    pages = [ann.get("/about/", GZIP) for _ in range(8)]
    assert {gzip.decompress(page.body) for page in pages} == {ann.get("/about/").body}
    assert len({len(page.body) for page in pages}) > 1


def test_a_page_that_another_site_asks_for_is_compressed_only_without_a_cookie(crowd):
    ann, headers = crowd.person("Ann"), GZIP | {"Sec-Fetch-Site": "cross-site"}
    first, second = ann.get("/", headers), ann.get("/", headers)
    assert (first.headers["Content-Encoding"], second.headers["Content-Encoding"]) == ("gzip", None)
    assert "no-transform" in second.headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/me/devices/", "/me/recovery-key/"])
def test_a_page_with_a_key_on_it_is_not_compressed(crowd, path):
    ann = crowd.person("Ann")
    page = ann.request("POST", path, "", ann.form_headers() | GZIP)
    assert (page.headers["Content-Encoding"], "Keep it to yourself" in page.text) == (None, True)
