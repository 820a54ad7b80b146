"""One player on two devices, as they meet it."""

import pytest

from tables.rules.seating.attendance import GRACE
from tests.browser import screens
from tests.browser.assertions import expect
from tests.browser.conftest import PARTY_HOST
from tests.browser.players import LAPTOP, gather, start_game
from tests.support.crowd import Crowd
from tests.support.devices import DEAD_LINK, new_key, sign_out_the_other, use
from tests.support.services import eventually


@pytest.fixture
def others(server):
    with Crowd(server) as crowd:
        yield crowd


def device_link(player):
    """From a second tab, so that the table's page stays open."""
    table, player.page = player.page, player.new_tab()
    player.page.goto("/me/")
    player.tap("Use another device")
    link, player.page = player.field("Device link").input_value(), table
    return link


def test_a_hand_is_begun_on_one_device_and_finished_on_another(server, person):
    party = {"base_url": server.url.replace("127.0.0.1", PARTY_HOST)}
    phone, laptop, bob = person("Ann", **party), person("", LAPTOP, **party), person("Bob", **party)
    table = gather(phone, bob)
    start_game(server, phone, bob)
    phone.play(server, "142235/14 6666")
    link, sent = device_link(phone), []
    laptop.context.on("request", lambda it: sent.append(it.url.partition("#")[0] + str(it.headers)))
    laptop.page.goto(link)
    laptop.tap("Continue as Ann")
    laptop.page.get_by_role("link", name="You have a seat at").click()
    laptop.select("6666")
    laptop.tap("Keep 4")
    expect(phone.log).to_contain_text("You score 24")
    expect(bob.players).to_have_count(2)
    assert link.startswith(f"http://{PARTY_HOST}")
    assert not [request for request in sent if link.partition("#")[2] in request]

    laptop.page.goto("/me/")
    laptop.tap("Sign out")
    laptop.confirm("Yes, sign it out")
    phone.sees("This device was signed out")
    assert screens.violations(phone.page) == []
    phone.page.goto(table)
    expect(phone.button("Ask to join")).to_be_visible()


def test_a_key_that_is_opened_as_a_link_and_so_is_in_the_history_works_only_once(others, person):
    ann, borrowed = others.person("Ann"), person("")
    ann.post("/name", name="Ann")
    key = new_key(ann)
    borrowed.page.goto(f"/link#{key}")
    borrowed.tap("Continue as Ann")
    borrowed.sees("it no longer works")
    assert DEAD_LINK in use(others.person(""), key)
    borrowed.tap("Make a recovery key")
    assert use(others.person(""), borrowed.field("Recovery key").input_value()) is None


def test_a_name_typed_on_a_signed_out_device_is_refused_in_words(others, person):
    phone, laptop = person("Ann"), others.person("")
    phone.page.goto("/")
    assert use(laptop, device_link(phone)) is None
    phone.field("Your name").fill("Zed")
    sign_out_the_other(laptop)
    phone.field("Your name").blur()
    phone.sees("That did nothing")
    phone.forgive("status of 409")


def test_a_seat_is_reclaimed_in_the_middle_of_a_hand(server, person):
    in_an_app, safari, bob = person("Ann"), person(""), person("Bob")
    table = gather(in_an_app, bob)
    start_game(server, in_an_app, bob)
    in_an_app.play(server, "142235/14 6666")
    safari.page.goto(table)
    expect(safari.button("That's me")).to_be_hidden()
    in_an_app.page.goto("about:blank")
    eventually(lambda: len(server.sql("SELECT id FROM tables_connection")) == 2)
    server.skip(GRACE)
    safari.tap("That's me")
    bob.tap("Turn down")
    safari.sees("Your claim to that seat was turned down")
    safari.button("That's me").dblclick()
    bob.tap("Give the seat")
    safari.select("6666")
    safari.tap("Keep 4")
    expect(bob.log).to_contain_text("Ann scores 24")
    expect(bob.players).to_have_count(2)
    in_an_app.page.goto(table)
    in_an_app.sees("The table gave your seat to another device")


def test_the_installed_app_offers_a_stranger_a_way_to_be_themselves(person):
    browser, app = person("Ann"), person("")
    browser.open("Practice")
    browser.page.goto("/me/")
    browser.tap("Use another device")
    browser.page.get_by_text("on your home screen?").click()
    browser.sees("To bring yourself along")

    app.page.goto("/")
    offer = app.page.get_by_role("link", name="Bring yourself along")
    expect(offer).to_be_hidden()
    # Chromium cannot be told that it is installed, so the rules for that are made to apply.
    app.page.evaluate("""() => {
        const rules = (sheet) =>
            [...sheet.cssRules].flatMap((rule) => rule.styleSheet ? rules(rule.styleSheet) : rule);
        for (const rule of [...document.styleSheets].flatMap(rules))
            if (rule.conditionText === "(display-mode: standalone)") rule.media.mediaText = "all";
    }""")
    offer.click()
    app.field("Device code").fill(browser.page.locator("#device-code").inner_text().lower())
    app.tap("Next")
    app.tap("Continue as Ann")
    expect(app.field("Your name")).to_have_value("Ann")
    browser.sees("These are your devices now")
