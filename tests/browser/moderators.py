"""Moderators in a real browser, and their screens for the screenshots and for axe."""

import subprocess
import sys
from uuid import uuid4

from tests.browser.assertions import expect
from tests.support.server import ROOT, environment

PASSWORD = "six dice at midnight"


def new_account(server):
    name = f"mo-{uuid4().hex[:4]}"
    command = [sys.executable, "manage.py", "add_moderator", name]
    options = {"cwd": ROOT, "env": environment(server.data), "capture_output": True}
    subprocess.run(command, input=PASSWORD, text=True, check=True, timeout=120, **options)
    return name


def log_in(page, name):
    page.goto("/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="The last 30 days")).to_be_visible()
    follow(page, "Reports")


def follow(page, *links):
    for link in links:
        page.get_by_role("link", name=link, exact=True).first.click()


def find(page, section, typed, row):
    follow(page, section)
    page.get_by_role("searchbox").fill(typed)
    page.get_by_role("button", name="Search").click()
    follow(page, row)


def confirm(page, action, reason="House rules"):
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name=action).click()


def fill_report(player, name, reason, note=""):
    player.from_the_menu("More", "Report a player")
    player.page.get_by_role("radio", name=name).check()
    player.page.get_by_role("radio", name=reason).check()
    player.field("What happened").fill(note)


def moderation(stage):
    me, page, rude = stage.me, stage.page, stage.names[-1]
    stage.gather("Start a table")
    stage.start(stage.guests)
    fill_report(me, rude, "Offensive name", "It is not one for a family table")
    yield stage.calm(), "report"
    me.tap("Send to a moderator")
    expect(me.button("Back to the game")).to_be_visible()
    yield page, "reported"
    me.tap("Back to the game")

    desk = me.new_tab()
    desk.goto("/admin/")
    yield desk, "log-in"
    log_in(desk, new_account(stage.server))
    yield desk, "queue"
    follow(desk, rude)
    yield desk, "a-report"
    follow(desk, "Ban")
    yield desk, "ban"
    confirm(desk, "Ban")
    follow(desk, "Tables")
    yield desk, "tables"
    follow(desk, f"{stage.code[:3]} {stage.code[3:]}")
    yield desk, "a-table"
    follow(desk, me.name)
    yield desk, "a-player"
    follow(desk, "Adjust the wallet")
    yield desk, "wallet"
    follow(desk, "Cancel", "Ban")
    confirm(desk, "Ban")
    for section in "Players", "Bans", "Refused words", "Log", "Overview", "Site", "Post a notice":
        follow(desk, section)
        yield desk, section.lower().replace(" ", "-")
    desk.close()
    expect(page.get_by_role("dialog", name="You are banned")).to_be_visible()
    yield page, "banned"
