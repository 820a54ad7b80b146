"""When something cannot get through, the page says what is known of the cause and the outcome."""

from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.players import gather, start_game
from tests.browser.test_connection import Line


def test_behind_a_proxy_that_drops_upgrade_the_page_and_the_log_name_it(server, person):
    with Network(server, drops="Upgrade") as proxy:
        ann = person("Ann", base_url=proxy.url)
        ann.open("Start a table")
        ann.sees("A proxy is probably blocking WebSockets.")
        proxy.drops = None
        ann.is_connected()
        expect(ann.page.locator("#connection")).to_be_empty()
        ann.page.close()
    assert "without Upgrade" in server.complaints()
    ann.forgive("426")


def test_with_cookies_blocked_each_form_names_cookies(server, person):
    link = gather(person("Ann"))
    with Network(server, drops="Cookie") as blocker:
        bob = person("Bob", base_url=blocker.url)
        bob.page.goto(link.replace(server.url, blocker.url))
        bob.tap("Sit down")
        bob.sees("Your browser sent no cookies.")
        bob.page.goto("/")
        bob.tap("Dice colour")
        bob.tap("Onyx")
        bob.shows("Your browser sent no cookies.")
        bob.page.close()
    assert "blocks cookies" in server.complaints()
    bob.forgive("403")


def test_a_move_that_got_no_reply_is_said_to_be_of_unknown_outcome(server, person):
    ann, bob = person("Ann"), person("Bob")
    line = Line(ann)
    ann.page.clock.install()
    gather(ann, bob)
    start_game(server, ann, bob)
    line.die_silently()
    ann.tap("Roll 6 dice")
    ann.page.clock.run_for(5000)
    ann.sees("that may or may not have happened")
    expect(ann.page.locator("#refusal")).not_to_contain_text("again")


def test_a_form_that_got_no_answer_is_said_to_be_of_unknown_outcome(person):
    link, bob = gather(person("Ann")), person("Bob")
    bob.page.route("**/join", lambda route: route.abort())
    bob.page.goto(link)
    bob.tap("Sit down")
    bob.sees("that may or may not have happened")
    bob.forgive("ERR_FAILED")
    bob.forgive("htmx:")


def test_a_failed_question_about_a_ban_leaves_the_page_whole(person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    bob.page.route("**/ban", lambda route: route.abort())
    with bob.page.expect_console_message(lambda line: "htmx:sendError" in line.text):
        ann.remove("Kick Bob")
    expect(bob.players).to_have_count(1)
    bob.errors.clear()
