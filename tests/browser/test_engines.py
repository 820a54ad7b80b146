"""The modes in WebKit and in Firefox, and what those two have been seen to do differently."""

import os
from contextlib import ExitStack

import pytest

from tests.browser import scenes
from tests.browser.assertions import expect
from tests.browser.coach_scenes import explorer, practice
from tests.browser.dealer_scenes import dealer_alone, dealer_table, enter
from tests.browser.party_scenes import party
from tests.browser.players import ON_ITS_SIDE, PHONE, TELEVISION, Player
from tests.browser.puzzle_scenes import the_daily
from tests.browser.screens import MISFITS, each_size
from tests.browser.webdriver import engines
from tests.browser.webdriver.pages import Context
from tests.support.crowd import Crowd
from tests.support.depth import sampled

# The pot game, the race, the party and the dealer's table each open the big screen too.
MODES = {
    scenes.pot: 2,
    scenes.race: 2,
    scenes.one_phone: 2,
    party: 3,
    dealer_alone: 1,
    dealer_table: 3,
    practice: 1,
    explorer: 1,
    the_daily: 1,
}
# Whether WebKit granted the page's first lock depends on timing. So the page is made to give up
# whatever it has, and to ask again and be refused.
REFUSE_A_LOCK = """() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    navigator.wakeLock.request = () => Promise.reject(new Error("There has been no tap."));
    for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }
    window.locks = [];
    navigator.wakeLock.request = (kind) => request(kind).then((lock) => (locks.push(lock), lock));
}"""


@pytest.fixture(params=engines.ENGINES.values(), ids=engines.ENGINES)
def engine(request):
    for program in request.param.programs:
        if not engines.find(program):
            cannot_run = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            cannot_run(f"{program} is missing. docs/developing.md says where to get it.")
    return request.param


@pytest.fixture
def person(engine, server):
    """Makes players, each with a browser of their own. A script's error fails the test."""
    made = []
    with ExitStack() as running:

        def make(name):
            made.append(Player(running.enter_context(Context(engine(), server.url, PHONE)), name))
            return made[-1]

        yield make
    assert [error for player in made for error in player.errors] == []


def box(part):
    return part.evaluate("part => part.getBoundingClientRect().toJSON()")


@pytest.mark.parametrize("mode", sampled([scenes.pot], list(MODES)[1:]), ids=lambda it: it.__name__)
def test_a_mode_is_played_and_its_screens_fit(server, person, mode):
    with Crowd(server) as crowd:
        found = [
            f"{screen}: {misfit} at {size}"
            for page, screen in scenes.Stage(server, crowd, person, MODES[mode]).walk(mode)
            for size in each_size(page)
            for misfit in page.evaluate(MISFITS)
        ]
    assert not found, "\n".join(found)


def test_typing_replaces_the_ante_and_the_bet(person):
    ann = person("Ann")

    def type_over(field):
        ann.is_connected()
        field.click()
        ann.page.keyboard.type("20")
        expect(field).to_have_value("20")
        ann.page.keyboard.press("Enter")
        expect(field).to_have_attribute("value", "20")

    ann.open("Start a table")
    type_over(ann.field("Ante"))
    enter(ann, "Play the dealer")
    type_over(ann.field("Bet"))


def test_a_sheet_fits_its_content(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.tap("Add a bot")
    sheet = ann.page.get_by_role("dialog", name="Add a bot")
    assert box(sheet)["height"] < PHONE["height"] / 2
    assert box(sheet)["bottom"] - box(sheet.get_by_role("button").last)["bottom"] < 30


def test_the_reactions_fit_their_content(server, person):
    with Crowd(server) as crowd:
        stage = scenes.Stage(server, crowd, person, 2)
        stage.gather("Start a table")
        stage.start(stage.guests)
        stage.me.play(server, "145556/145556")
        stage.calm()
        stage.me.tap("React")
        expect(stage.me.button("Nice roll")).to_be_visible()
        assert box(stage.page.locator(".reactions"))["height"] < PHONE["height"] / 4


def test_the_big_screen_fills_a_television(person):
    ann = person("Ann")
    ann.page.goto(ann.open("Start a table") + "/tv")
    ann.page.set_viewport_size(TELEVISION)
    ann.page.until("() => getComputedStyle(document.body).getPropertyValue('--zoom') === '1.5'")
    shown = box(ann.page.locator(".tv"))
    assert {side: shown[side] for side in TELEVISION} == pytest.approx(TELEVISION, abs=1)
    assert box(ann.page.locator(".invitation"))["bottom"] == pytest.approx(1080 * 0.95, abs=1)


def test_a_phone_that_is_turned_takes_the_layout_for_its_side(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.is_connected()
    for size, title in [(ON_ITS_SIDE, "absolute"), (PHONE, "static")] * 3:
        ann.page.set_viewport_size(size)
        ann.page.locator(".bar").until(f"([bar]) => getComputedStyle(bar).position === '{title}'")


@pytest.mark.parametrize("engine", [engines.WebKit], ids=["webkit"], indirect=True)
def test_a_wake_lock_that_was_refused_for_want_of_a_tap_is_had_at_the_next(person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.is_connected()
    ann.page.evaluate(REFUSE_A_LOCK)
    ann.tap("Race")
    ann.page.until("() => locks.some((lock) => !lock.released)")
