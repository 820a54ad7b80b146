"""The second half of a double tap never presses what the first half put under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import gather, start_game
from tests.support.crowd import Crowd


def middle_of(button):
    button.click(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(player, words, answered):
    """The page's time stands still, so the server always answers between the two taps."""
    spot, clock = middle_of(player.button(words)), player.page.clock
    player.stop_the_clock()
    player.page.mouse.click(*spot)
    expect(answered).to_be_visible()
    player.page.mouse.click(*spot)
    clock.resume()


def test_a_double_tap_on_ready_leaves_the_player_ready(person):
    ann, bob = person("Ann"), person("Bob")
    bob.page.clock.install()
    gather(ann, bob)
    double_tap(bob, "Ready", bob.page.get_by_role("button", name="Ready", pressed=True))
    person("Cyd").join(ann.page.url)
    ann.sees("2 of 3 ready")


def test_a_double_tap_on_one_phone_removes_one_player_and_rolls_for_nobody_else(server, person):
    phone = person("Ann")
    phone.page.clock.install()
    phone.open("Pass one phone around")
    for players in 3, 4:
        phone.tap("Add a player")
        expect(phone.players).to_have_count(players)
    double_tap(phone, "Remove Player 2", phone.page.get_by_text("3 of 12"))
    phone.field("Name of player 2").fill("Bob")
    phone.field("Name of player 2").press("Enter")
    expect(phone.log).to_contain_text("Player 3 is now called Bob")
    expect(phone.players).to_have_count(3)
    server.script("1 6 6")
    phone.tap("Start game")
    phone.play(server, "145556")
    phone.select("145556")
    double_tap(phone, "Keep 6", phone.button("Roll 6 dice"))
    phone.play(server, "146666/146666")
    phone.play(server, "222222")
    phone.sees("Bob takes the pot")


@pytest.fixture
def asked_twice(server, person):
    """A host in a round, whom Cy and Di have asked to join."""
    ann, bob = person("Ann"), person("Bob")
    code = gather(ann, bob).rpartition("/")[2]
    start_game(server, ann, bob)
    with Crowd(server) as crowd:
        cy, di = crowd.person("Cy"), crowd.person("Di")
        cy.knock(code)
        di.knock(code)
        ann.sees("and 1 more")
        yield ann, cy.open(code)


def request(host):
    return host.page.get_by_role("region", name="Request to join")


def is_still_asked_by_di(host):
    """The server answers in order, so a later command shows that none came before it."""
    host.move("Roll 6 dice")
    expect(request(host)).to_contain_text("Di asks")


@pytest.mark.parametrize("answer", ["Let in", "Turn down"])
def test_a_double_tap_answers_one_request_however_late_the_page_hears_of_it(asked_twice, answer):
    ann, _ = asked_twice
    x, y = middle_of(ann.button(answer))
    browser, began = ann.context.new_cdp_session(ann.page), ann.page.evaluate("Date.now() / 1000")

    def tap(after):
        at = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": began + after}
        for kind in "mousePressed", "mouseReleased":
            browser.send("Input.dispatchMouseEvent", at | {"type": kind})

    tap(after=0)
    expect(request(ann)).to_contain_text("Di asks")
    expect(ann.page.locator(".tap-shield")).to_have_count(0)
    tap(after=0.2)
    is_still_asked_by_di(ann)


def test_a_press_that_began_on_one_request_does_not_answer_the_next(asked_twice):
    ann, cy = asked_twice
    x, y = middle_of(ann.button("Let in"))
    touch = ann.context.new_cdp_session(ann.page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    began = ann.page.evaluate("Date.now() / 1000")
    down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": began}
    touch.send("Input.dispatchTouchEvent", down)
    cy.tap("Withdraw")
    expect(request(ann)).to_contain_text("Di asks")
    up = {"type": "touchEnd", "touchPoints": [], "timestamp": began + 0.1}
    touch.send("Input.dispatchTouchEvent", up)
    is_still_asked_by_di(ann)


def test_the_second_half_of_a_double_tap_presses_nothing_on_the_next_page(person):
    ann = person("Ann")
    ann.page.clock.install()
    ann.page.goto("/")
    x, y = middle_of(ann.button("Start a table"))
    ann.stop_the_clock()
    ann.page.mouse.click(x, y)
    ann.is_at_a_table()
    expect(ann.page.locator(".tap-shield")).to_be_visible()
    ann.page.clock.resume()
