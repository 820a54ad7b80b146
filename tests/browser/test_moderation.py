"""Moderation as the moderator and the players see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.moderators import (
    PASSWORD,
    confirm,
    fill_report,
    find,
    follow,
    log_in,
    new_account,
)
from tests.browser.players import LAPTOP, gather, start_game
from tests.browser.screens import check


@pytest.fixture(scope="module")
def account(running_server):
    return new_account(running_server)


@pytest.fixture
def mo(person, account):
    moderator = person(account, LAPTOP)
    log_in(moderator.page, account)
    return moderator


def code_of(link):
    return f"{link[-6:-3]} {link[-3:]}"


def take_away(server, name, right):
    """The account leaves the group, and keeps every other right as its own."""
    ((user,),) = server.sql("SELECT id FROM auth_user WHERE username = ?", name)
    server.sql("DELETE FROM auth_user_groups WHERE user_id = ?", user)
    server.sql(
        "INSERT INTO auth_user_user_permissions (user_id, permission_id)"
        " SELECT ?, permission_id FROM auth_group_permissions"
        " JOIN auth_permission ON auth_permission.id = permission_id WHERE codename != ?",
        user,
        right,
    )


def test_a_report_reaches_the_queue_and_a_reset_name_reaches_the_table(server, person, mo):
    ann, rude = person("Ann"), person("Rudolf")
    link = gather(ann, rude)
    start_game(server, ann, rude)
    fill_report(ann, "Rudolf", "Something else")
    ann.tap("Send to a moderator")
    expect(ann.page.get_by_text("Say in a few words what happened.")).to_be_visible()
    ann.field("What happened").press_sequentially("Rude 14 times\n")
    ann.tap("Back to the game")
    expect(ann.button("Roll 6 dice")).to_be_visible()
    expect(ann.log).not_to_contain_text("You roll")

    follow(mo.page, "Reports", "Rudolf")
    for words in "Rude 14 times", code_of(link), "Rudolf sits down.":
        mo.sees(words)
    follow(mo.page, "Reset the name")
    confirm(mo.page, "Reset the name")
    for player in ann, rude:
        expect(player.log).to_contain_text("given a new name by a moderator")
        expect(player.seat("Rudolf")).to_have_count(0)
    rude.page.reload()
    for player in ann, rude:
        expect(player.log).not_to_contain_text("Rudolf", use_inner_text=True)
    follow(mo.page, "Reports")
    expect(mo.page.get_by_role("link", name="Rudolf")).to_have_count(0)


def test_a_banned_player_is_told_and_kept_out_until_it_is_lifted(server, person, mo):
    ann, troll, cy = person("Ann"), person("Trolley"), person("Cy")
    link = gather(ann, troll, cy)
    start_game(server, ann, troll, cy)
    troll.tap("Menu")
    find(mo.page, "Players", "troll", "Trolley")
    follow(mo.page, "Ban")
    mo.page.get_by_role("radio", name="For good").check()
    confirm(mo.page, "Ban")
    mo.sees("Banned Trolley for good")

    expect(ann.log).to_contain_text("Trolley is removed by a moderator.")
    expect(troll.page.get_by_role("dialog", name="You are banned")).to_contain_text("for good")
    follow(troll.page, "Back to Midnight")
    troll.tap("Start a table")
    troll.sees("A moderator has banned you")

    follow(mo.page, "Bans", "Trolley", "Lift the ban")
    confirm(mo.page, "Lift the ban")
    mo.sees("Lifted the ban on Trolley")
    troll.join(link, "Ask to join")
    expect(ann.button("Let in")).to_be_visible()


def test_a_page_left_open_learns_of_a_lifted_ban_and_sends_no_reset_name(person, mo):
    ann, rude = person("Ann"), person("Grumbold")
    rude.page.clock.install()
    gather(ann, rude)
    find(mo.page, "Players", "Grumbold", "Grumbold")
    record = mo.page.url
    for action in "Reset the name", "Ban":
        mo.page.goto(record)
        follow(mo.page, action)
        confirm(mo.page, action)
    banned = rude.page.get_by_role("dialog", name="You are banned")
    expect(banned).to_be_visible()

    mo.page.goto(record)
    follow(mo.page, "Lift the ban")
    confirm(mo.page, "Lift the ban")
    rude.page.clock.run_for(5000)
    expect(banned).to_be_hidden()
    expect(rude.field("Your name")).not_to_have_value("Grumbold")
    rude.tap("Sit down")
    expect(ann.players).to_have_count(2)
    expect(ann.seat("Grumbold")).to_have_count(0)


def test_a_table_closed_in_mid_round_closes_on_every_page(server, person, mo):
    ann, bob = person("Ann"), person("Bob")
    link = gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "123456")
    find(mo.page, "Tables", link, code_of(link))
    follow(mo.page, "Close the table")
    confirm(mo.page, "Close the table", "Asked for by its host")
    for player in ann, bob:
        player.sees("A moderator closed it. Anything at stake was given back.")
        expect(player.page.get_by_role("dialog")).to_have_count(0)
    follow(mo.page, "Ledger")
    mo.sees("10 from the pot to Bob")
    follow(mo.page, "Log")
    expect(mo.page.get_by_role("row", name="Asked for by its host")).to_contain_text(mo.name)


def test_a_moderator_who_lacks_a_right_is_not_offered_it_and_cannot_use_it(server, person):
    ann, mo = person("Ann"), person(new_account(server), LAPTOP)
    link = gather(ann)
    log_in(mo.page, mo.name)
    find(mo.page, "Tables", link, code_of(link))
    follow(mo.page, "Close the table")
    take_away(server, mo.name, "close_table")
    confirm(mo.page, "Close the table")
    mo.sees("Not one of your rights")
    find(mo.page, "Tables", link, code_of(link))
    expect(mo.page.get_by_role("link", name="Unlist the table")).to_be_visible()
    expect(mo.page.get_by_role("link", name="Close the table")).to_have_count(0)
    assert link[-6:] in ann.page.request.get("/find/").text()
    mo.errors[:] = [error for error in mo.errors if "status of 403" not in error]


def test_a_name_full_of_markup_stays_text_in_the_admin(person, mo):
    name = "<img src=x>&lt;\"'</"
    ann, rude = person("Ann"), person(name)
    link = gather(ann, rude)
    fill_report(ann, name, "Offensive name", name)
    ann.tap("Send to a moderator")
    expect(ann.button("Back to the game")).to_be_visible()

    def shows_it_as_text():
        mo.sees(name)
        expect(mo.page.locator("img")).to_have_count(0)

    for step in "Reports", name, code_of(link), name, "Remove from the table":
        follow(mo.page, step)
        shows_it_as_text()
    confirm(mo.page, "Remove from the table", name)
    shows_it_as_text()
    for section in "Players", "Log":
        follow(mo.page, section)
        shows_it_as_text()


def test_a_superuser_makes_an_account_with_a_single_right(server, person):
    boss, junior = person(new_account(server), LAPTOP), person("junior")
    server.sql("UPDATE auth_user SET is_superuser = true WHERE username = ?", boss.name)
    log_in(boss.page, boss.name)
    follow(boss.page, "Users")
    boss.page.get_by_role("link", name="Add user").click()
    boss.field("Username").fill(junior.name)
    for label in "Password:", "Password confirmation:":
        boss.page.get_by_label(label, exact=True).fill(PASSWORD)
    boss.page.get_by_role("button", name="Save", exact=True).click()
    boss.page.get_by_label("Can view report").check()
    check(boss)
    boss.page.get_by_role("button", name="Save", exact=True).click()
    boss.sees("was changed successfully")

    log_in(junior.page, junior.name)
    expect(junior.page.get_by_role("navigation", name="Sections")).to_have_text("Overview Reports")
    follow(junior.page, "Change password")
    check(junior)
