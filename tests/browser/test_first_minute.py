"""What a stranger is told at the table, the site's notice, and the browser's own text size."""

from io import BytesIO

import pytest
from PIL import Image

from tests.browser import screens
from tests.browser.assertions import expect
from tests.browser.dealer_scenes import enter
from tests.browser.moderators import confirm, follow, log_in, new_account
from tests.browser.players import LAPTOP, PHONE, SHORT_PHONE, gather, start_game

NOTICE = "Restarting at 22:00 <b>for ten minutes</b>. Your seats and your chips will all be kept."


def test_a_word_is_explained_the_first_time_that_a_browser_meets_it(server, person):
    ann = person("Ann")
    for is_first in True, False:
        ann.open("Pass one phone around")
        ann.is_connected()
        if is_first:
            server.script("1 6")
            ann.tap("Start game")
            ann.sees("everyone rolls one die, and the lowest goes first")
            ann.page.reload()
            ann.is_connected()
        ann.play(server, "666666/666666")
        expect(ann.log).to_contain_text("No quali.")
        expect(ann.page.locator("#first-time p:visible")).to_have_count(int(is_first))


def test_the_key_under_a_die_selects_it(server, person):
    ann = person("Ann", LAPTOP)
    ann.open("Practice solo")
    ann.play(server, "654321")
    expect(ann.dice).to_have_count(6)
    expect(ann.dice.locator("kbd:visible")).to_have_count(6)
    ann.page.keyboard.press("1")
    expect(ann.button("Die showing 6")).to_have_attribute("aria-pressed", "true")


def test_a_notice_reaches_open_pages_covers_nothing_and_can_be_hidden(server, person):
    ann, bob, mo = person("Ann"), person("Bob"), person("Mo")
    tv, home = bob.new_tab(), bob.new_tab()
    tv.goto(f"{gather(ann, bob)}/tv")
    start_game(server, ann, bob)
    home.clock.install()
    home.goto("/")
    log_in(mo.page, new_account(server))
    follow(mo.page, "Site", "Post a notice")
    mo.field("Notice").fill(NOTICE)
    confirm(mo.page, "Post a notice")
    try:
        for page in ann.page, tv:
            expect(page.get_by_role("region", name="Notice")).to_have_text(NOTICE)
            assert screens.violations(page) == []
        home.clock.run_for(30_000)
        expect(home.get_by_role("region", name="Notice")).to_have_text(NOTICE)
        assert screens.television_faults(tv) + ann.page.evaluate(screens.MISFITS) == []
        ann.tap("Hide the notice")
        ann.page.reload()
        ann.is_connected()
        expect(ann.page.get_by_text(NOTICE)).to_be_hidden()
        server.sql("UPDATE moderation_site SET notice_until = '2999-01-01 00:00:00'")
        expect(ann.page.get_by_text(NOTICE)).to_be_visible()
    finally:
        follow(mo.page, "Take the notice down")
        confirm(mo.page, "Take the notice down")
        expect(tv.get_by_text(NOTICE)).to_be_hidden()


@pytest.mark.parametrize("size", [SHORT_PHONE, PHONE, LAPTOP], ids=["short", "phone", "laptop"])
def test_text_follows_the_browsers_font_size_and_a_table_stays_playable(server, person, size):
    ann, bob = person("Ann", size), person("Bob")
    ann.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})

    def pixels(selector):
        return ann.page.locator(selector).first.evaluate(
            "(part) => parseFloat(getComputedStyle(part).fontSize)"
        )

    for path, text in ("/", ".tiles button"), ("/how-to-play/", ".steps li"), ("/about/", "main p"):
        ann.page.goto(path)
        assert (pixels(text) >= 18, ann.page.evaluate(screens.MISFITS)) == (True, []), path
    gather(ann, bob)
    assert ann.page.evaluate(screens.MISFITS) == []
    start_game(server, ann, bob)
    ann.play(server, "123456/14 2356")
    expect(ann.dice).to_have_count(4)
    assert (pixels(".prompt") >= 21, ann.page.evaluate(screens.MISFITS)) == (True, [])
    ann.keep("2356")
    bob.play(server, "146666/146666")
    ann.tap("Ready")


def test_in_light_forced_colours_the_free_seats_and_the_payouts_are_dark(person):
    ann = person("Ann", forced_colors="active", color_scheme="light")

    def darkest(selector):
        picture = ann.page.locator(selector).screenshot()
        return Image.open(BytesIO(picture)).convert("L").getextrema()[0]

    gather(ann)
    assert darkest(".open .face") < 40
    enter(ann, "Play the dealer")
    for line in "text:not(.small)", "text.small":
        assert (
            ann.page.locator(f".print {line}").evaluate("(text) => getComputedStyle(text).fill")
            == "rgb(0, 0, 0)"
        )
