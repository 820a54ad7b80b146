"""About, the notice on every page, and the admin's first page."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from coach.models import Daily
from moderation import activity
from moderation.models import Action, Site
from tables.live import site_notice
from tables.models import Event, Player
from tests.moderation.moderator import everything, id_of, player_page, report

PAGE = "/admin/moderation/site/"
NOTICE = "Restarting at <b>22:00"

pytestmark = pytest.mark.one_process


@pytest.fixture(autouse=True)
def no_notice_left_behind(monkeypatch):
    monkeypatch.setattr(site_notice, "_notice", None)


def from_now(**later):
    return f"{timezone.now() + timedelta(**later):%Y-%m-%dT%H:%M}"


def on_every_page(site, tab):
    """What a new page, a page that polls and a table's open page are told."""
    site.run(site_notice.refresh())
    site.heartbeat(tab)
    site.heartbeat(tab)
    site.heartbeat(tab)
    beat = [it for it in tab.catch_up().messages if it["type"] == "Heartbeat"][-1]
    pages = [tab.browser.get(path).html for path in ("/learn/", f"/t/{tab.code}/tv")]
    told = [beat["notice"], json.loads(tab.browser.get("/notice").body)["notice"]]
    told += [json.loads(*page.values("data-notice")) for page in pages]
    return {notice["text"] if notice else "" for notice in told}


def test_about_reads_well_with_nothing_filled_in(crowd):
    text = crowd.person("").get("/about/").text
    for words in "has not given their name", "No address has been given", "400 days", "Forget me":
        assert words in text


def test_about_shows_the_operators_words_as_text(crowd, mo):
    mo.do(PAGE, "edit_about", operator="The <i>Dice</i> Society", contact="dice@midnight.test")
    page = crowd.person("").get("/about/")
    assert ("The <i>Dice</i> Society" in page.text, "not given" in page.text) == (True, False)
    assert "mailto:dice@midnight.test" in page.html.values("href")
    assert "dice@midnight.test" in mo.read(f"{PAGE}edit_about/")
    assert Action.objects.get().what == "Edited the About page"


def test_a_bans_notice_leads_to_about(crowd, mo):
    (ann,) = crowd.table("Ann")
    mo.do(player_page(ann), "ban_player", term="A day")
    assert "/about/" in ann.browser.get("/ban").html.values("href")


def test_a_notice_reaches_every_page_until_its_time(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    mo.do(PAGE, "post_notice", notice=f" {NOTICE}\n", until=from_now(hours=1))
    assert on_every_page(site, ann) == {NOTICE}
    assert Action.objects.get().what.startswith(f"Posted the notice “{NOTICE}” until")
    Site.objects.update(notice_until=timezone.now())
    assert on_every_page(site, ann) == {""}


def test_a_notice_is_taken_down_and_its_form_does_not_post_it_again(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    form = mo.fill(PAGE, "post_notice", notice=NOTICE, until=from_now(hours=1))
    mo.send(PAGE, "post_notice", **form)
    mo.do(PAGE, "remove_notice")
    assert "done already" in mo.send(PAGE, "post_notice", **form)
    assert (on_every_page(site, ann), Action.objects.count()) == ({""}, 2)


@pytest.mark.parametrize(
    ("notice", "hours", "why"),
    [(NOTICE, -1, "has passed"), (NOTICE, 24 * 31, "30 days"), ("x" * 101, 1, "100 characters")],
)
def test_a_bad_notice_is_refused(mo, notice, hours, why):
    assert why in mo.do(PAGE, "post_notice", notice=notice, until=from_now(hours=hours))
    assert (Site.objects.count(), Action.objects.count()) == (0, 0)


@pytest.mark.postgresql
def test_the_first_page_counts_the_last_30_days_and_stores_nothing(site, crowd, mo):
    today = timezone.now().date()
    for names, days_older in ("Old Timer", 28), ("Ann Bob", 2), ("Cy Dee Eve", 0):
        first, *_ = crowd.between_rounds(names)
        for model in Event, Player:
            model.objects.update(created_at=F("created_at") - timedelta(days=days_older))
    crowd.table("Idle")
    Daily.objects.create(player_id=id_of(first), day=today, counts_for=today, score=6)
    Daily.objects.create(player_id=id_of(first), day=today - timedelta(days=1))
    report(first, 2)
    before, counted = everything(site), activity.recent()
    assert [
        (it.name, it.total, list(it.days.values())[-3:])
        for it in (*counted.people, counted.games[0])
    ] == [
        ("Players", 5, [2, 0, 3]),
        ("New players", 6, [2, 0, 4]),
        ("Dailies", 1, [0, 0, 1]),
        ("Table", 2, [1, 0, 1]),
    ]
    for words in "Players 5", "Party 0", "1 report is waiting":
        assert words in mo.read("/admin/")
    assert everything(site) == before
