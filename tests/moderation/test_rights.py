"""Who may log in, and what each of them may do."""

import io
from datetime import timedelta
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command
from django.utils import timezone

from moderation.logins import FAILURES_FOR_A_NAME, NAMES_FOR_AN_ADDRESS
from moderation.models import Action, Report
from moderation.rights import GROUP, grant
from tests.moderation.moderator import (
    PASSWORD,
    Moderator,
    enrol,
    everything,
    latest,
    player_page,
    report,
    table_page,
)

pytestmark = pytest.mark.usefixtures("permissions")

VIEWS = {
    f"view_{it}"
    for it in ("report", "player", "table", "ban", "refusedword", "action", "club", "site")
}
ACTIONS = {
    *("dismiss_report", "unlist_table", "close_table", "remove_player", "reset_name"),
    *("ban_player", "lift_ban", "adjust_wallet", "refuse_words", "allow_word"),
    *("rename_club", "remove_club", "post_notice", "remove_notice", "edit_about"),
}


def test_the_group_is_given_back_just_its_rights_and_there_is_no_account():
    rights = Group.objects.get(name=GROUP).permissions
    rights.add(Permission.objects.get(codename="add_user"))
    grant()
    assert set(rights.values_list("codename", flat=True)) == VIEWS | ACTIONS
    assert not User.objects.exists()


def test_a_player_is_sent_to_log_in(site, crowd):
    (ann,) = crowd.table("Ann")
    before, close = everything(site), f"{table_page(ann)}close_table/"
    for answer in (
        ann.browser.get(table_page(ann)),
        ann.browser.post(close, reason="Mine", token=uuid4()),
    ):
        assert answer.headers["Location"].startswith("/admin/login/")
    assert everything(site) == before


@pytest.mark.parametrize("lacking", ["close_table", "ban_player", "reset_name", "dismiss_report"])
def test_an_action_without_its_right_is_neither_offered_nor_done(site, crowd, moderator, lacking):
    ann, _ = crowd.table("Ann Bob")
    report(ann, 2)
    junior, page = moderator("junior", (VIEWS | ACTIONS) - {lacking}), latest(Report)
    links, before = junior.get(page).html.values("href"), everything(site)
    assert (f"{lacking}/" in links, "remove_player/" in links) == (False, True)
    answer = junior.post(f"{page}{lacking}/", reason="Why not", term="A day", token=uuid4())
    assert (answer.status, "Not one of your rights" in answer.text) == (403, True)
    assert everything(site) == before


def test_a_page_without_its_right_is_not_shown(crowd, moderator, mo):
    (ann,) = crowd.table("Ann")
    mo.do(table_page(ann), "unlist_table", reason="For the log alone")
    junior = moderator("junior", ["view_table"])
    links = [link for link in junior.get("/admin/").html.values("href") if link.count("/") == 4]
    assert [link for link in links if link.startswith("/admin/")] == ["/admin/tables/table/"]
    assert "For the log alone" not in junior.read(table_page(ann))
    for page in (
        player_page(ann),
        "/admin/tables/player/",
        "/admin/moderation/site/",
        "/admin/moderation/action/",
    ):
        assert junior.get(page).status == 403


def test_a_moderator_cannot_make_accounts(mo):
    for page in "/admin/auth/user/", "/admin/auth/user/add/":
        assert mo.get(page).status == 403


def test_not_even_a_superuser_can_edit_or_delete_a_row(site, crowd, mo):
    ann, _ = crowd.game("Ann Bob")
    mo.do(table_page(ann), "unlist_table")
    User.objects.update(is_superuser=True)
    before = everything(site)
    rows = "/admin/tables/event/1/", "/admin/tables/transfer/1/", table_page(ann), latest(Action)
    for row in *rows, player_page(ann):
        for verb in "change", "delete":
            assert mo.post(f"{row}{verb}/", post="yes").status == 404
        mo.post(row, amount=1, reason="Edited")
    mo.post("/admin/moderation/action/", action="delete_selected", select_across=1, post="yes")
    assert everything(site) == before


def test_wrong_passwords_lock_a_name_out_for_a_while(site):
    enrol("mo")
    enrol("flo")
    mo = Moderator(site.url, "mo")
    assert {mo.log_in("wrong").status for _ in range(FAILURES_FOR_A_NAME - 1)} == {200}
    assert mo.log_in("wrong").status == 429
    assert "Try again in 15 minutes" in mo.log_in().text
    assert Moderator(site.url, "flo").log_in().status == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert mo.log_in().status == 302


def test_behind_a_proxy_a_lock_is_on_the_visitors_network(site, settings):
    settings.HTTPS = True
    enrol("mo")
    mo = Moderator(site.url, "mo")

    def log_in(address, password):
        headers = mo.form_headers() | {"X-Forwarded-For": address}
        body = urlencode({"username": "mo", "password": password})
        return mo.request("POST", "/admin/login/", body, headers).status

    for n in range(FAILURES_FOR_A_NAME):
        log_in(f"2001:db8::{n}", "wrong")
    assert log_in("2001:db8::99", PASSWORD) == 429
    assert log_in("2001:db8:1::1", PASSWORD) == 302


def test_the_right_password_just_below_the_limit_gets_in(site):
    enrol("mo")
    mo = Moderator(site.url, "mo")
    for _ in range(FAILURES_FOR_A_NAME - 1):
        mo.log_in("wrong")
    assert mo.log_in().status == 302


def test_an_address_that_tries_name_after_name_is_locked_out(site):
    tries = [Moderator(site.url, f"mo{n}").log_in().status for n in range(NAMES_FOR_AN_ADDRESS)]
    assert tries == [200] * (NAMES_FOR_AN_ADDRESS - 1) + [429]
    enrol("flo")
    assert Moderator(site.url, "flo").log_in().status == 429


def test_a_garbled_login_is_just_refused(site):
    for name in "", "a\0b", "x" * 5000, "<b>🎲":
        assert Moderator(site.url, name).log_in().status == 200
    fields = {"username": "mo", "password": "wrong", "next": "\0"}
    assert Moderator(site.url, "mo").post("/admin/login/?x=%00", **fields).status == 200


def add_moderator(monkeypatch, name, password):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{password}\n"))
    call_command("add_moderator", name, stdout=io.StringIO())


def test_the_command_makes_a_moderator_who_can_log_in(site, monkeypatch):
    add_moderator(monkeypatch, "mo", PASSWORD)
    mo = Moderator(site.url, "mo")
    mo.log_in()
    assert "No reports" in mo.read("/admin/moderation/report/")
    assert not User.objects.get().is_superuser


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [("mo", PASSWORD, "already exists"), ("flo", "short", "too short"), ("flo", "", "needs a")],
)
def test_the_command_refuses_in_words(monkeypatch, name, password, words):
    enrol("mo")
    with pytest.raises(CommandError, match=words):
        add_moderator(monkeypatch, name, password)
    assert User.objects.count() == 1
