"""The Daily, Puzzles and the record's link, in a browser."""

import re
from datetime import UTC, datetime, timedelta
from unittest.mock import ANY

from playwright.sync_api import expect

from coach.puzzles.days import puzzles
from tests.browser.conftest import PARTY_HOST
from tests.browser.puzzle_scenes import answer, day_shown, go_on, puzzle_shown, wrong_keep
from tests.browser.screens import each_size

OVERLAPS = """() => {
    const box = (part) => document.querySelector(part).getBoundingClientRect();
    const pairs = [[".trail", ".slip"], [".slip", "#main"], [".pin.right", ".tray"]];
    return pairs.some(([upper, lower]) => box(upper).bottom > box(lower).top);
}"""


def answer_by_keys(player, puzzle, keep):
    expect(player.dice).to_have_count(len(puzzle.roll))
    for face in set(keep):
        for nth in range(keep.count(face)):
            player.page.keyboard.press(str(puzzle.roll.index(face) + nth + 1))
    player.page.keyboard.press("Enter")
    expect(player.button("Next")).to_be_visible()


def play_by_keys(player):
    for puzzle in puzzles(day_shown(player)):
        answer_by_keys(player, puzzle, puzzle.best[0])
        expect(player.page.locator("#news")).to_be_focused()
        player.page.keyboard.press("Enter")
        expect(player.button("Next")).to_have_count(0)
    player.sees("6 of 6")


def test_a_stranger_plays_the_daily_by_keyboard_and_copies_it_over_plain_http(server, person):
    ann = person("Ann", base_url=f"http://{PARTY_HOST}:{server.port}")
    ann.page.goto("/daily/")
    play_by_keys(ann)
    ann.page.keyboard.press("Enter")
    expect(ann.button("Copied")).to_be_visible()
    ann.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    ann.page.keyboard.press("Control+V")
    shared = rf"^Midnight Daily #\d+ · 6/6\n⭐{{6}}\nhttp://{PARTY_HOST}:\d+/daily/[\d-]+/$"
    expect(ann.page.locator("textarea")).to_have_value(re.compile(shared))


def test_the_daily_is_for_the_browsers_own_date_and_goes_to_the_share_sheet(server, person):
    # At any hour, one of the two is on another date than UTC.
    zone, hours = ("Etc/GMT+12", -12) if datetime.now(UTC).hour < 11 else ("Etc/GMT-14", 14)
    today = (datetime.now(UTC) + timedelta(hours=hours)).date()
    ann = person("Ann", timezone_id=zone)
    ann.context.add_init_script("navigator.share = async (it) => { window.shared = it; }")
    ann.page.goto("/daily/")
    expect(ann.page.locator("#screen")).to_have_attribute("data-today", str(today))
    ann.page.wait_for_load_state()
    play_by_keys(ann)
    ann.tap("Share")
    shared = ann.page.evaluate("shared")
    assert shared == {"text": ANY}
    assert shared["text"].endswith(f"{'⭐' * 6}\n{server.url}/daily/{today}/")


def test_a_missed_puzzle_survives_a_double_tap_and_a_reload_and_comes_back(server, person):
    ann = person("Ann")
    ann.page.goto("/learn/")
    ann.page.get_by_role("link", name=re.compile("^Puzzles")).click()
    missed = puzzle_shown(ann)
    ann.select(wrong_keep(missed))
    ann.button("Keep").dblclick(delay=80)
    ann.sees("Your keep")
    ann.page.reload()
    ann.sees("Your keep")
    server.sql("UPDATE coach_miss SET due = missed_on WHERE puzzle = ?", missed.id)
    go_on(ann)
    ann.sees("It is not rated")
    assert puzzle_shown(ann) == missed
    ann.context.set_offline(True)
    ann.select(missed.best[0])
    ann.tap("Keep")
    ann.sees("Check your connection")
    ann.context.set_offline(False)
    ann.forgive("ERR_INTERNET_DISCONNECTED|htmx:")
    ann.tap("Keep")
    ann.sees("Next best")


def test_a_long_verdict_covers_nothing(person):
    ann = person("Ann")
    ann.page.goto("/puzzles/0-122456-20/")
    answer(ann, (1, 2, 2, 4, 6))
    assert [size for size in each_size(ann.page) if ann.page.evaluate(OVERLAPS)] == []


def test_a_records_link_is_made_and_withdrawn_by_keyboard(person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.goto("/puzzles/")
    answer(ann, puzzle_shown(ann).best[0])
    rating = ann.page.locator("#rating").inner_text()
    ann.page.goto("/me/")
    ann.button("Make a link").press("Enter")
    bob.page.goto(ann.field("Link to your record").input_value())
    bob.sees(f"{rating} rating")
    ann.button("Withdraw link").press("Enter")
    expect(ann.button("Keep it")).to_be_focused()
    ann.page.keyboard.press("Tab")
    ann.page.keyboard.press("Enter")
    expect(ann.button("Make a link")).to_be_visible()
    bob.page.reload()
    bob.sees("No such record")
    bob.forgive("404")
