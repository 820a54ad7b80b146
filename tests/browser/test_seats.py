"""Play now, watching, and a child on a parent's phone, at a real server."""

from tests.browser.assertions import expect
from tests.browser.players import SHORT_PHONE, gather

COOKED_BOTS = "222222 222222 222222"


def test_a_second_person_takes_a_bots_seat(server, person):
    ann, bob = person("Ann"), person("Bob")
    server.script("1 6 6 6")
    link = ann.open("Play now")
    expect(ann.button("Roll 6 dice")).to_be_visible()
    expect(ann.seat(" bot")).to_have_count(3)

    assert bob.open("Play now") == link
    bob.sees("You play next round")
    ann.play(server, "146666")
    server.script(COOKED_BOTS)
    ann.select("146666")
    ann.tap("Keep 6")
    bob.sees("Ann takes the pot")

    bob.sees("Round 2")
    expect(bob.players).to_have_count(4)
    expect(bob.seat(" bot")).to_have_count(2)
    expect(ann.seat("Bob")).to_contain_text("−10")
    ann.leave()
    bob.leave()


def test_find_a_table_offers_play_now_only_while_it_is_empty(person):
    ann, bob = person("Ann"), person("Bob")
    bob.page.goto("/find/")
    expect(bob.button("Play now")).to_be_visible()
    ann.open("Start a table")
    bob.sees("Ann’s table")
    expect(bob.button("Play now")).to_be_hidden()


def test_a_child_plays_on_a_parents_phone_while_a_visitor_watches(server, person):
    ann, parent, visitor = person("Ann"), person("Bob", SHORT_PHONE), person("Wes")
    link = gather(ann, parent)
    parent.tap("Add someone on this phone")
    parent.field("Their name").fill("Kid")
    parent.confirm("Add")
    expect(ann.players).to_have_count(3)
    parent.tap("Ready")
    server.script("1 6 6")
    ann.tap("Start game")

    ann.play(server, "142222/142222")
    visitor.page.goto(link)
    visitor.field("Your name").fill("Wesley")
    parent.sees("Pass the phone to Bob")
    parent.play(server, "143333/143333")
    parent.sees("Pass the phone to Kid")
    ann.sees("Waiting for Kid to roll")
    parent.play(server, "146666/146666")
    visitor.sees("Kid takes the pot")
    expect(visitor.field("Your name")).to_have_value("Wesley")
    expect(ann.seat("Kid")).to_contain_text("+20")

    parent.tap("Ready")
    ann.tap("Ready")
    parent.sees("Pass the phone to Kid")
    parent.leave()
    expect(ann.players).to_have_count(1)
