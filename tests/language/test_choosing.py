"""Which language a device is answered in."""

import pytest

from tests.language.harness import language_of, reader, said, table
from tests.support.clubs import found


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("pt-PT", "pt-br"),
        ("pt", "pt-br"),
        ("es-419", "es"),
        ("fr-CA,en;q=0.5", "fr"),
        ("ja-JP", "ja"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("zh-Hans-SG", "zh-hans"),
        ("zh-TW", "zh-hans"),
        ("ar-EG", "ar"),
        ("nl,de;q=0.8,en;q=0.5", "de"),
        ("en-US,de;q=0.5", "en"),
        ("nl", "en"),
        ("*", "en"),
        ("; nonsense,,", "en"),
    ],
)
def test_a_browser_gets_its_own_language_with_no_tap(crowd, header, language):
    page = crowd.person("Ann").get("/", {"Accept-Language": header})
    assert language_of(page) == page.headers["Content-Language"] == language
    assert page.html.values("dir")[0] == ("rtl" if language == "ar" else "ltr")
    assert said(language, "Start a table") in page.text
    assert "Accept-Language" in page.headers["Vary"]


def test_a_picked_language_lasts_and_beats_the_browsers(crowd):
    ann = crowd.person("Ann")
    answer = ann.post("/language", language="ja", next="/learn/")
    assert answer.headers["Location"] == "/learn/"
    assert "Max-Age=34560000" in "".join(answer.headers.get_all("Set-Cookie"))
    assert language_of(ann.get("/", {"Accept-Language": "de"})) == "ja"


def test_an_unknown_language_changes_nothing_and_the_picker_never_leaves_the_site(crowd):
    ann = reader(crowd, "Ann", "fr")
    assert ann.post("/language", language="xx", next="/").status == 400
    assert language_of(ann.get("/?lang=../xx")) == "fr"
    for elsewhere in "//example.test/", "https://example.test/", "/\\example.test", "home":
        assert ann.post("/language", language="fr", next=elsewhere).headers["Location"] == "/"


def test_the_big_screen_has_a_language_of_its_own_in_the_hosts_browser(crowd):
    (ann,) = table(crowd, Ann="fr")
    ann.browser.post("/language", language="ja", next=f"/t/{ann.code}/tv")
    pages = map(ann.browser.get, [f"/t/{ann.code}/tv", "/tv/", f"/t/{ann.code}", "/"])
    assert list(map(language_of, pages)) == ["ja", "ja", "fr", "fr"]


def test_the_picker_is_at_home_at_doors_in_the_menu_and_on_the_big_screen(crowd):
    (ann,), (party,) = crowd.table("Ann"), crowd.table("Bob", "party")
    doors = [f"/t/{ann.code}", f"/t/{party.code}", found(ann.browser)]
    for tab in ann, crowd.person("Cy").open(ann.code):
        assert "languages" in tab.page.html.values("data-opens")
    for address in "/", "/tv/", f"/t/{ann.code}/tv", *doors:
        page = crowd.person("Di").get(address)
        assert "languages" in page.html.values("data-opens"), address
        assert "English Español Português Français Deutsch 日本語 简体中文 العربية" in page.text
        assert "machine translation" in page.text


def test_errors_and_the_offline_page_are_translated_but_the_admin_is_not(crowd):
    ann = reader(crowd, "Ann", "de")
    assert said("de", "There is no page at this address.") in ann.get("/nowhere").text
    assert said("de", "No table has the code {code}.", code="AAA AAA") in ann.get("/t/AAAAAA").text
    assert language_of(ann.get("/offline/")) == "de"
    assert language_of(ann.get("/admin/login/")) == "en"
