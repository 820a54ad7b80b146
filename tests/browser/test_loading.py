"""A page whose scripts come late, fail to come, or are too new for the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dealer_scenes import enter
from tests.browser.network import Network
from tests.browser.players import gather

# All but the one that a page waits for before it is drawn.
SCRIPTS = re.compile(r"/static/(?!early).*\.js")
ROUND_TRIP = 0.4


class LateScripts:
    """Opens an address, and keeps its scripts back for as long as the `with` lasts."""

    def __init__(self, player, address):
        self.page, self.address, self.held, self.later = player.page, address, [], []

    def __enter__(self):
        self.page.route(SCRIPTS, lambda route: self.held.append(route))
        self.page.goto(self.address, wait_until="commit")
        return self

    def __exit__(self, *error):
        self.page.on("request", lambda request: self.later.append(request.url))
        for route in self.held:
            route.continue_()


def a_dealer_table(player):
    address = enter(player, "Play the dealer")
    player.is_connected()
    return address


def test_an_early_tap_counts_once_and_waits_for_only_one_wave_of_scripts(person):
    ann = person("Ann", service_workers="block")
    with LateScripts(ann, a_dealer_table(ann)) as scripts:
        ann.button("Odd").dblclick()
        ann.tap("Raise bet")
        expect(ann.button("Odd")).to_contain_class("held")
    expect(ann.button("Odd")).to_have_attribute("aria-pressed", "true")
    expect(ann.field("Bet")).to_have_attribute("value", "60")
    assert not list(filter(SCRIPTS.search, scripts.later))
    # With the stylesheets, they are about what a browser fetches at once over HTTP/1.1.
    assert len(scripts.held) <= 4


def test_a_tap_made_as_the_felt_shows_counts_over_a_slow_network(server, person):
    ann = person("Ann")
    address = a_dealer_table(ann)
    with Network(server, latency=ROUND_TRIP) as slow:
        # Another port is another cache, with the same cookies.
        ann.page.goto(address.replace(server.url, slow.url), wait_until="commit")
        ann.tap("Odd")
        expect(ann.button("Odd")).to_have_attribute("aria-pressed", "true")
        ann.page.close()


def test_a_number_sent_early_is_set(person):
    ann = person("Ann")
    link = gather(ann)
    with LateScripts(ann, link):
        ann.field("Ante").fill("35")
        ann.field("Ante").press("Enter")
    expect(ann.log.get_by_text("35")).to_have_count(1)
    assert ann.page.url == link


def test_an_early_roll_is_not_made_at_the_old_bet_when_the_typed_one_is_refused(person):
    ann = person("Ann")
    with LateScripts(ann, a_dealer_table(ann)):
        ann.field("Bet").fill("7")
        ann.tap("Roll")
    ann.sees("must be a whole number")
    ann.tap("Odd")
    expect(ann.button("Odd")).to_have_attribute("aria-pressed", "true")
    expect(ann.dice).to_have_count(0)


@pytest.mark.parametrize(("name", "answer"), [("Bob", "Ready"), (" ", "Type a name")])
def test_sitting_down_early_is_answered_in_place(person, name, answer):
    link, bob = gather(person("Ann")), person("Bob")
    with LateScripts(bob, link):
        bob.field("Your name").fill(name)
        bob.tap("Sit down")
    bob.sees(answer)
    assert bob.page.url == link


def test_early_keys_count_and_nothing_is_pressed_behind_a_sheet_opened_early(server, person):
    ann = person("Ann")
    address = ann.open("Practice solo")
    ann.play(server, "123456")
    expect(ann.dice).to_have_count(6)
    with LateScripts(ann, address):
        ann.button("Menu").wait_for()
        ann.page.keyboard.type("14")
        ann.tap("Menu")
        ann.select("6")
    ann.tap("Close")
    expect(ann.button("Keep 2")).to_be_enabled()


@pytest.mark.parametrize("name", ["table", "coach", "htmx", "banned", "early", "midnight"])
def test_a_file_whose_request_fails_once_costs_no_tap_and_no_reload(server, person, name):
    ann, loads = person("Ann", service_workers="block"), []
    address = ann.open("Practice solo")
    ann.is_connected()
    ann.page.route(re.compile(rf"/{name}[^/]*\.(js|css)"), lambda route: route.abort(), times=1)
    ann.page.on("load", lambda page: loads.append(page))
    ann.page.goto(address)
    ann.play(server, "123456")
    ann.select("14")
    ann.tap("Coach")
    expect(ann.button("Coach")).to_have_attribute("aria-expanded", "true")
    expect(ann.button("Keep 2")).to_have_css("font-weight", "800")
    assert (len(loads), len(ann.errors)) == (1, 1)
    ann.forgive("ERR_FAILED")


def test_a_script_that_keeps_failing_is_owned_up_to_and_no_old_tap_is_played(person):
    ann = person("Ann", service_workers="block")
    address, script = a_dealer_table(ann), re.compile(r"/table\.\w+\.js")
    ann.page.route(script, lambda route: route.fulfill(status=503))
    ann.page.goto(address)
    ann.tap("Odd")
    ann.shows("Part of this page will not load.")
    ann.page.unroute(script)
    expect(ann.page.get_by_text("will not load")).to_be_hidden()
    ann.tap("Even")
    expect(ann.button("Even")).to_have_attribute("aria-pressed", "true")
    expect(ann.button("Odd")).to_have_attribute("aria-pressed", "false")
    ann.forgive("status of 503")


@pytest.mark.parametrize(("lacking", "told"), [(":has", 0), ("display: contents", 1)])
def test_a_television_is_told_that_it_is_too_old_only_by_its_own_floor(person, lacking, told):
    link, tv = gather(person("Ann")), person("Television")
    tv.page.add_init_script(f"CSS.supports = (feature) => !feature.includes('{lacking}')")
    for address in "/tv/", f"{link}/tv":
        tv.page.goto(address)
        expect(tv.page.get_by_text("This browser is too old")).to_have_count(told)


def test_only_an_older_browser_is_told_that_it_is_too_old(person):
    new, old = person("Ann"), person("Bob")
    old.page.add_init_script("CSS.supports = (feature) => !feature.includes(':has')")
    for player, told in (new, 0), (old, 1):
        player.page.goto("/")
        expect(player.page.get_by_text("This browser is too old")).to_have_count(told)
