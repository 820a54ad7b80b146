"""A link leads to its page although an app or a sentence has added to its end."""

from urllib.parse import quote, urlsplit

import pytest

from tests.support.clubs import gather

ENDINGS = [")", ").", ",", "!", ".", "...", "_", "*", '"', "。", "&ref=app", ".See you", "/)", "/."]


def lands_on(browser, link):
    for _ in range(5):
        page = browser.get(link)
        if page.status not in (301, 302):
            return page.status, urlsplit(link).path
        link = page.headers["Location"]
    raise AssertionError(f"{link} is one redirect of too many")


@pytest.mark.slow
@pytest.mark.one_process
def test_whatever_is_added_the_link_leads_there(crowd):
    club, _ = gather(crowd, "Ann")
    (host,) = crowd.table("Bob")
    table, visitor = f"/t/{host.code}", crowd.person("Cy")
    for page in club, table, f"{table}/tv", "/daily/2026-03-14/", "/daily/", "/find/":
        for ending in ENDINGS:
            link = page + quote(ending, safe="/&=")
            assert lands_on(visitor, link.replace("//", "/")) == (200, page), link


@pytest.mark.parametrize(("typed", "page"), [("/TV", "/tv/"), ("/Daily//", "/daily/"), ("/)", "/")])
def test_capitals_and_spare_slashes_do_no_harm(crowd, typed, page):
    assert lands_on(crowd.person("Ann"), typed) == (200, page)


def test_the_explorer_ignores_what_follows_its_last_field(client, db):
    for ending in ").", "?utm_source=chat", "%E3%80%82", "%E2%80%8B", "%3E":
        assert b"Chasing 20" in client.get(f"/explorer/?roll=125566&beat=20{ending}").content


@pytest.mark.parametrize(
    "path",
    [
        "/nowhere).",
        "/favicon.ico",
        "/.env",
        "/клуб",
        "/" + "-" * 15_000 + "a",
        "//elsewhere.test/)",
    ],
    ids=range(6),
)
def test_what_is_no_page_stays_not_found(client, db, path):
    assert client.get("http://testserver" + quote(path)).status_code == 404
