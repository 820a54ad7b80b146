"""What a chat makes of a pasted link."""

import pytest

from tests.support.client import Browser
from tests.support.clubs import gather


def preview(site, path):
    page = Browser(site.url, "A chat's robot").get(path)
    tags = [found for tag, found in page.html.elements if tag == "meta" and "property" in found]
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in tags}


def test_a_tables_link_names_the_host_the_stakes_and_the_code(site, crowd):
    ann, _ = crowd.table("Ann Bob")
    shown = preview(site, f"/t/{ann.code}?utm_source=chat")
    assert shown["title"] == "Join Ann’s table on Midnight"
    assert "Ante 10" in shown["description"]
    assert f"{ann.code[:3]} {ann.code[3:]}" in " ".join(shown["description"].split())
    assert shown["url"] == f"{site.url}/t/{ann.code}"


def test_the_picture_has_a_whole_address_and_is_small_enough_for_any_chat(site):
    picture = preview(site, "/")["image"]
    assert picture.startswith(f"{site.url}/")
    answer = Browser(site.url, "").request("HEAD", picture.removeprefix(site.url))
    assert answer.headers["Content-Type"] == "image/jpeg"
    assert int(answer.headers["Content-Length"]) < 100_000


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_fetching_a_link_changes_nothing(site, crowd, method):
    ann, _ = crowd.table("Ann Bob")
    ann.catch_up()
    before = site.stored()
    for path in "/", f"/t/{ann.code}", f"/t/{ann.code}/tv":
        assert Browser(site.url, "").request(method, path).status == 200
    assert site.stored() == before


def test_a_hosts_name_stays_text(site, crowd):
    host = crowd.person('"><b>&amp;').start_table()
    assert preview(site, f"/t/{host.code}")["title"] == 'Join "><b>&amp;’s table on Midnight'


def test_a_link_that_nobody_can_join_invites_nobody_and_names_nobody(site, crowd):
    phone, closed = crowd.person("Ann").start_table("phone"), crowd.person("Ann").start_table()
    closed.leave()
    for code in phone.code, closed.code, "OOOOOO":
        assert preview(site, f"/t/{code}") == preview(site, "/")


def test_a_dailys_link_has_that_days_own_preview(site):
    shown = preview(site, "/daily/2026-03-14/")
    assert shown["title"] == "The Daily #73 on Midnight, for Saturday, 14 March 2026"
    assert shown["description"] != preview(site, "/daily/2026-03-15/")["description"]
    assert shown["url"] == f"{site.url}/daily/2026-03-14/"


def test_every_kind_of_page_gives_the_picture_its_whole_address(site, crowd):
    club, _ = gather(crowd, "Ann")
    (bob,) = crowd.table("Bob")
    pages = "/daily/", "/daily/2026-03-14/", "/puzzles/", "/explorer/", "/tv/", "/link", "/me/"
    for path in *pages, club, f"/t/{bob.code}", f"/t/{bob.code}/tv":
        assert preview(site, path)["image"] == preview(site, "/")["image"], path
