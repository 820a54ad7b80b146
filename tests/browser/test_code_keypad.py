"""Giving a big screen its table's code: by a remote, a keyboard, pasting and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import PHONE, TELEVISION, starting
from tests.browser.television.checks import press_by_remote

# As an old television sends it, with no `key` and no `code`.
BARE_KEY = """(keyCode) => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", {keyCode, bubbles: true, cancelable: true}))"""
LEFT, UP, RIGHT, DOWN = 37, 38, 39, 40


@pytest.fixture
def code(person):
    return person("Ann").open("Start a table").rpartition("/")[2]


@pytest.fixture
def tv(person):
    tv = person("Television", TELEVISION, permissions=["clipboard-read", "clipboard-write"])
    tv.page.goto("/tv/")
    expect(tv.button("3")).to_be_focused()
    return tv


def by_remote(tv, *labels):
    press_by_remote(tv.page, tv.page.keyboard.press, *labels)


def test_arrows_and_ok_type_a_code_and_correct_it_after_a_refusal(tv, code):
    by_remote(tv, *code[:5], "X" if code[5] == "Y" else "Y")
    expect(tv.button("Show the table")).to_be_focused()
    tv.page.keyboard.press("Enter")
    tv.sees("No table has the code")
    expect(tv.button("Delete")).to_be_focused()
    by_remote(tv, "Delete", code[5], "3")
    expect(tv.field("Table code")).to_have_value(code)
    tv.page.keyboard.press("Enter")
    expect(tv.players).to_have_count(1)


def test_arrows_that_have_only_a_key_code_move_the_focus_and_come_round_at_an_edge(tv):
    steps = [(RIGHT, "4"), (DOWN, "E"), (LEFT, "D"), (LEFT, "M"), (UP, "C"), (UP, "Language")]
    for arrow, label in [*steps, (UP, "Show"), (LEFT, "Delete")]:
        tv.page.evaluate(BARE_KEY, arrow)
        expect(tv.page.locator(":focus")).to_have_accessible_name(starting(label))


def test_a_keyboard_types_into_the_text_box_wherever_the_focus_was(tv, code):
    tv.page.keyboard.type(code[:2].lower() + "q")
    tv.page.keyboard.press("ArrowDown")
    tv.page.keyboard.press("Backspace")
    tv.page.keyboard.type(code[2:])
    tv.page.keyboard.press("Enter")
    expect(tv.players).to_have_count(1)


@pytest.mark.parametrize("keys", ["ControlOrMeta+v", "Shift+Insert"])
def test_a_tables_link_can_be_pasted(server, tv, code, keys):
    tv.page.evaluate("(link) => navigator.clipboard.writeText(link)", f"{server.url}/t/{code}")
    tv.page.keyboard.press(keys)
    tv.tap("Show the table")
    expect(tv.players).to_have_count(1)


def test_a_phone_has_its_own_keyboard_and_no_keypad(person):
    phone = person("Bob", PHONE)
    phone.page.goto("/tv/")
    expect(phone.field("Table code")).to_be_focused()
    expect(phone.page.get_by_role("button")).to_have_text(["", "Show the table"])
    expect(phone.button("Language")).to_be_visible()


def test_a_big_screen_whose_table_has_gone_asks_for_another_code(tv, code):
    assert tv.page.goto("/t/OOOOOO/tv").status == 404
    tv.sees("No table has the code")
    expect(tv.button("3")).to_be_focused()
    by_remote(tv, *code, "Show the table")
    expect(tv.players).to_have_count(1)
    tv.forgive("status of 404")
