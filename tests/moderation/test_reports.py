"""One player's report on another, and the queue that it joins."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from moderation.models import Report
from moderation.reports import REPORTS_A_DAY
from tables.models import Player, Seat
from tests.moderation.moderator import everything, id_of, latest, player_page, report
from tests.support.crowd import at_once

QUEUE = "/admin/moderation/report/"
SENT = "A moderator will see your report"


def has_sent(tab, count):
    Report.objects.bulk_create(Report(reporter=id_of(tab)) for _ in range(count))


def test_a_report_keeps_the_name_as_it_was_the_table_and_what_happened(crowd, mo):
    ann, bob = crowd.between_rounds("Ann Ruder")
    bob.browser.post("/name", name="Rude")
    assert SENT in report(ann, 2, note="Every round")
    bob.browser.post("/name", name="Angel")
    assert "Rude" in mo.read(QUEUE)
    page = mo.read(latest(Report))
    for words in "thenRude ", "thatRuder", "nowAngel", "Every round", "Ruder scores 24":
        assert words in page
    assert ann.code in page.replace(" ", "")


def test_nobody_at_the_table_is_told(site, crowd):
    ann, _ = crowd.table("Ann Bob")
    before = site.stored()
    assert SENT in report(ann, 2)
    assert site.stored() == before


def test_someone_who_has_left_or_is_only_asking_can_be_reported(crowd):
    ann, _, cy = crowd.game("Ann Bob Cy")
    cy.leave()
    crowd.person("Dee").knock(ann.code)
    report(ann, 3)
    report(ann, 4)
    assert [it.name for it in Report.objects.order_by("id")] == ["Cy", "Dee"]


def test_a_stranger_cannot_report(crowd):
    (ann,) = crowd.table("Ann")
    assert "Only someone who has been at" in report(crowd.person("Eve").open(ann.code), 1)
    assert not Report.objects.exists()


def test_a_bad_report_is_refused_in_words(site, crowd):
    ann, _ = crowd.table("Ann Bob")
    ann.tap("AddBot")
    before = everything(site)
    for seat in 1, 3, 4, "", "two", "9" * 5000:
        assert report(ann, seat) == "Choose who to report."
    assert report(ann, 2, "boredom") == "Choose a reason."
    assert report(ann, 2, "other", note=" ") == "Say in a few words what happened."
    assert report(ann, 2, note="x" * 301) == "A note can be 300 characters at most."
    assert report(ann, 2, note="a\0b") == "Null characters are not allowed."
    assert everything(site) == before
    assert SENT in report(ann, 2, note="x" * 300)


def test_the_same_report_is_queued_once(crowd):
    ann, _ = crowd.table("Ann Bob")
    at_once(*[partial(report, ann, 2)] * 3)
    assert "reported that already" in report(ann, 2)
    assert Report.objects.count() == 1


def test_a_report_cannot_be_repeated_however_long_it_waits(crowd, mo):
    ann, _ = crowd.table("Ann Bob")
    report(ann, 2)
    Report.objects.update(created_at=timezone.now() - timedelta(days=2))
    assert "reported that already" in report(ann, 2)
    mo.do(latest(Report), "dismiss_report")
    assert SENT in report(ann, 2)


def test_reports_are_taken_up_to_the_limit_and_again_a_day_later(crowd):
    ann, bob = crowd.table("Ann Bob")
    has_sent(ann, REPORTS_A_DAY - 1)
    assert SENT in report(ann, 2)
    assert report(ann, 2, "stalling") == "You can send 20 reports a day. Try again tomorrow."
    assert Report.objects.count() == REPORTS_A_DAY
    assert SENT in report(bob, 1)
    Report.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert SENT in report(ann, 2, "stalling")


def test_reports_sent_at_once_cannot_pass_the_limit(crowd):
    ann, _ = crowd.table("Ann Bob")
    has_sent(ann, REPORTS_A_DAY - 1)
    at_once(*(partial(report, ann, 2, reason, note="Yes") for reason in Report.Reason))
    assert Report.objects.count() == REPORTS_A_DAY


def test_the_queue_is_oldest_first(crowd, mo):
    ann, *_ = crowd.table("Ann Bob Cyril")
    report(ann, 3)
    report(ann, 2)
    queue = mo.read(QUEUE)
    assert queue.index("Cyril") < queue.index("Bob")


@pytest.mark.parametrize("action", ["dismiss_report", "reset_name", "ban_player", "close_table"])
def test_acting_on_a_report_takes_it_off_the_queue(crowd, mo, action):
    ann, _ = crowd.table("Ann Bob")
    report(ann, 2)
    mo.do(latest(Report), action, term="A day", reason="Seen it")
    assert "No reports" in mo.read(QUEUE)
    assert "Bob" in mo.read(f"{QUEUE}?show=done")
    assert Report.objects.get().outcome.reason == "Seen it"


def test_a_reset_answers_every_report_on_that_name_and_a_ban_all_the_rest(crowd, mo):
    ann, bob, cy = crowd.table("Ann Bob Cy")
    for tab, seat, reason in (
        (ann, 2, "name"),
        (cy, 2, "name"),
        (cy, 2, "stalling"),
        (bob, 1, "name"),
    ):
        report(tab, seat, reason)
    waiting = Report.objects.filter(outcome=None).order_by("id").values_list("name", "reason")
    mo.do(player_page(bob), "reset_name")
    assert list(waiting.all()) == [("Bob", "stalling"), ("Ann", "name")]
    mo.do(player_page(bob), "ban_player", term="A day")
    assert list(waiting.all()) == [("Ann", "name")]


@pytest.mark.parametrize("reset_first", [True, False])
def test_a_ban_is_listed_under_the_name_that_a_reset_gave(crowd, mo, reset_first):
    ann, rude = crowd.table("Ann Rude")
    report(ann, 2)
    for action in sorted(["ban_player", "reset_name"], reverse=reset_first):
        mo.do(latest(Report), action, term="A day")
    name = Player.objects.get(id=id_of(rude)).name
    bans = mo.read("/admin/moderation/ban/")
    assert (name in bans, "Rude" in bans) == (True, False)
    assert f"Lifted the ban on {name}" in mo.do(latest(Report), "lift_ban")


@pytest.mark.parametrize("second", ["remove_player", "ban_player", "close_table"])
def test_a_second_action_joins_the_record_and_leaves_the_outcome(crowd, mo, second):
    ann, bob = crowd.table("Ann Bob")
    report(ann, 2)
    mo.do(latest(Report), "reset_name", reason="The first")
    seat = Seat.objects.get(player=id_of(bob)).id
    page = mo.do(latest(Report), second, term="A day", seat=seat, reason="The second")
    assert Report.objects.get().outcome.reason == "The first"
    assert "The second" in page.partition("What moderators did")[2]


def test_a_banned_players_report_offers_to_lift_or_change_the_ban(crowd, mo):
    ann, bob = crowd.table("Ann Bob")
    mo.do(player_page(bob), "ban_player", term="A day")
    report(ann, 2)

    def offered():
        return re.findall(r'_ban/">([^<]+)|ban_player/">([^<]+)', mo.get(latest(Report)).source)

    assert offered() == [("Lift the ban", ""), ("", "Change the ban")]
    mo.do(latest(Report), "lift_ban")
    assert offered() == [("", "Ban")]
    assert Report.objects.get().outcome is None


def test_a_double_tap_on_dismiss_is_not_told_that_nothing_changed(crowd, mo):
    ann, _ = crowd.table("Ann Bob")
    report(ann, 2)
    form = mo.fill(latest(Report), "dismiss_report")
    mo.send(latest(Report), "dismiss_report", **form)
    assert "done already: Dismissed" in mo.send(latest(Report), "dismiss_report", **form)
