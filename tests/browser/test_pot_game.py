"""Whole games at a real server."""

from playwright.sync_api import expect

from tests.browser.players import LAPTOP, gather, start_game


def nets(viewer, **expected):
    for name, net in expected.items():
        expect(viewer.seat(name).locator(".net")).to_have_text(net)


def ready(*players):
    for player in players:
        player.tap("Ready")


def test_a_night_with_a_win_a_push_a_cooked_hand_a_covered_die_a_joiner_and_a_leaver(
    server, person
):
    ann, bob, cyd = person("Ann"), person("Bob", LAPTOP), person("Cyd")
    link = gather(ann, bob, cyd)
    ann.choose_rules("Tops or bottoms")
    bob.sees("Tops or bottoms")
    cyd.sees("Tops or bottoms")
    start_game(server, ann, bob, cyd)
    expect(cyd.log).to_contain_text("Lows goes: Ann 1, Bob 6, you 6. Ann starts.")

    ann.play(server, "146652/1466 53/5 3/bottom")
    expect(bob.log).to_contain_text("Ann calls bottom: a 4.")
    expect(bob.seat("Ann")).to_contain_text("21")
    bob.play(server, "146623/1466 21")
    cyd.sees("Bob can reach only 20, short of 21.")
    expect(cyd.seat("Bob")).to_contain_text("Cooked")
    cyd.play(server, "146665/146665")
    cyd.sees("The pot is yours")
    ann.sees("Cyd takes the pot")
    nets(bob, Ann="−10", Bob="−10", Cyd="+20")

    ready(ann, bob, cyd)
    cyd.play(server, "145555/145555")
    dee = person("Dee")
    dee.join(link, "Ask to join")
    dee.sees("Waiting for Ann to let you in.")
    ann.tap("Let in")
    dee.sees("You play next round")
    ann.play(server, "146644/146644")
    bob.play(server, "142223/142 111")
    dee.sees("Cyd and Ann tie on 20.")
    nets(dee, Ann="−10", Bob="−10", Cyd="+20", Dee="0")

    ready(ann, bob, cyd, dee)
    cyd.play(server, "146666/146666")
    cyd.leave()
    expect(cyd.button("Start a table")).to_be_visible()
    expect(dee.players).to_have_count(3)
    dee.play(server, "142223/142223")
    ann.play(server, "142222/142222")
    bob.play(server, "235623/2356 23")
    dee.sees("The pot is yours")
    nets(dee, Ann="−20", Bob="−20", Dee="+30")

    ann.end_game()
    bob.sees("Dee wins the night")
    nets(bob, Dee="+30", Cyd="+10", Ann="−20", Bob="−20")
    bob.tap("Play again")
    bob.sees("Waiting room")
    dee.sees("You win the night")


def test_a_new_ante_needs_everyone(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "146666/146666")
    bob.play(server, "222333")

    bob.tap("Change ante")
    bob.field("Ante").fill("2,0")
    bob.tap("Propose")
    bob.sees("The ante must be a whole number from 1 to 500.")
    bob.field("Ante").fill(" ２０ ")
    bob.tap("Propose")
    ann.tap("Agree")
    bob.sees("Ante 20")
    ready(ann, bob)
    nets(ann, Ann="−10", Bob="−30")


def test_the_host_sets_the_table_and_kicks(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    bob.tap("Ready")
    expect(ann.button("Start game")).to_be_enabled()
    ann.tap("Raise ante")
    bob.sees("Ante 15")
    expect(ann.button("Start game")).to_be_disabled()
    ann.field("Ante").fill("501")
    ann.field("Ante").press("Enter")
    ann.sees("The ante must be a whole number from 1 to 500.")
    expect(ann.field("Ante")).to_have_value("15")
    ann.choose_rules("2-4")
    bob.sees("Qualifiers 2-4")

    ann.remove("Kick Bob")
    bob.sees("The host removed you from this table.")
    bob.tap("Ask to join")
    ann.tap("Turn down")
    bob.sees("The host turned your request down.")


def test_a_stranger_finds_a_table_or_types_its_code(server, person):
    ann, bob, cyd = person("Ann Findable"), person("Bob"), person("Cyd")
    code = gather(ann).rpartition("/")[2]
    bob.page.goto("/")
    bob.tap("Find a table")
    bob.page.get_by_role("link", name="Ann Findable").click()
    bob.tap("Sit down")

    cyd.page.goto("/")
    cyd.field("Table code").fill("OOO 000")
    cyd.tap("Join")
    cyd.sees("No table has the code OOO 000.")
    cyd.field("Table code").fill(f"{code[:3]}-{code[3:]}".lower())
    cyd.field("Table code").press("Enter")
    expect(ann.players).to_have_count(3)
    cyd.page.goto("/")
    cyd.page.get_by_role("link", name="You have a seat at").click()
    expect(cyd.button("Ready")).to_be_visible()


def test_a_player_who_is_away_sits_out_and_comes_back(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    expect(bob.page.get_by_role("timer")).to_be_visible()
    server.skip(61)
    expect(bob.seat("Ann")).to_contain_text("Timed out")
    bob.play(server, "145555/145555")
    bob.sees("Waiting for Ann to come back.")
    ann.tap("I'm back")
    ready(ann, bob)
    expect(bob.button("Roll 6 dice")).to_be_visible()
