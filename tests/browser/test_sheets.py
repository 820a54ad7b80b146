"""A sheet is modal, for taps and for keys, and closes in every usual way."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import SHORT_PHONE, gather

WITHOUT_POPOVER = """
    for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"])
        delete HTMLElement.prototype[name];
"""


def sheet(player, name):
    return player.page.get_by_role("dialog", name=name)


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_on_a_dimmed_button_only_closes_the_sheet(person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.add_init_script(WITHOUT_POPOVER)
    gather(ann, bob)
    bob.tap("Ready")
    expect(ann.button("Start game")).to_be_enabled()
    start = middle(ann.button("Start game"))
    ann.tap("Add a bot")
    ann.page.mouse.click(*start)
    expect(sheet(ann, "Add a bot")).to_be_hidden()
    ann.tap("Add a bot")
    sheet(ann, "Add a bot").get_by_role("button").nth(1).click()
    expect(ann.players).to_have_count(3)
    expect(ann.button("Start game")).to_be_visible()


def test_keys_do_nothing_behind_a_sheet(person, server):
    ann = person("Ann")
    ann.open("Practice solo")
    server.script("123456")
    ann.tap("Roll")
    ann.select("1")
    ann.tap("Menu")
    # As when the focused button is disabled, which leaves the focus on no control.
    ann.page.evaluate("document.activeElement.blur()")
    for key in ("2", "Enter", "Escape", "4"):
        ann.page.keyboard.press(key)
    expect(ann.button("Keep 2")).to_be_visible()
    expect(ann.dice).to_have_count(6)


@pytest.mark.parametrize(
    ("address", "button", "name"),
    [
        ("/", "Dice colour", "Your dice"),
        ("/me/", "Forget me", "Are you sure?"),
        (None, "Menu", "Table menu"),
        (None, "House rules", "House rules"),
    ],
)
def test_a_sheet_closes_by_its_button_by_escape_and_by_a_tap_outside(person, address, button, name):
    ann = person("Ann", SHORT_PHONE)
    link = ann.open("Start a table")
    ann.page.goto(address or link)
    for close in (
        sheet(ann, name).locator("> header [data-closes], form [data-closes]").first.click,
        lambda: ann.page.keyboard.press("Escape"),
        lambda: ann.page.mouse.click(2, 320),
    ):
        ann.tap(button)
        expect(sheet(ann, name)).to_be_visible()
        close()
        expect(sheet(ann, name)).to_be_hidden()


def test_a_double_tap_on_its_button_leaves_a_sheet_open(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.button("Menu").dblclick()
    expect(sheet(ann, "Table menu")).to_be_visible()


def test_a_sheet_opens_without_what_was_left_in_it(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.from_the_menu("Name, face and colour")
    menu = sheet(ann, "Name, face and colour")
    menu.get_by_role("textbox").fill(" ")
    ann.tap("Rename")
    expect(menu.locator("#new-name-refusal")).not_to_be_empty()
    ann.page.keyboard.press("Escape")
    ann.from_the_menu("Name, face and colour")
    expect(menu.get_by_role("textbox")).to_have_value("Ann")
    expect(menu.locator("#new-name-refusal")).to_be_empty()


def test_the_log_is_in_its_sheet_only_while_that_is_open(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.from_the_menu("More", "What happened")
    expect(sheet(ann, "What happened").get_by_role("log")).to_be_visible()
    ann.page.keyboard.press("Escape")
    expect(ann.page.get_by_role("complementary").get_by_role("log")).to_be_attached()


def test_the_question_before_leaving_stays_open_and_true_as_the_table_changes(person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    ann.tap("Leave table")
    question = sheet(ann, "Leave the game?")
    expect(question).to_contain_text("You give up your seat.")
    bob.leave()
    expect(question).to_contain_text("closes")
    expect(ann.button("Stay")).to_be_focused()
    ann.confirm("Leave")
    expect(ann.button("Start a table")).to_be_visible()
