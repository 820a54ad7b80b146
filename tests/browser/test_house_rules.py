"""House rules, the pace against bots and real dice, as their players meet them."""

from tests.browser.assertions import expect
from tests.browser.players import TELEVISION, gather, start_game


def test_a_pot_is_carried_twice_and_won(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    ann.choose_rules("Carry over")
    bob.sees("Ties carry over")
    start_game(server, ann, bob)
    bob_is_kept_ready = bob.page.get_by_role("switch", name="Keep me ready")
    for round_ in 1, 2:
        ann.play(server, "145555/145555")
        bob.play(server, "145555/145555")
        ann.sees("Everyone antes again.")
        if round_ == 1:
            bob_is_kept_ready.click()
        ann.tap("Ready")
    ann.play(server, "145555/145555")
    bob.play(server, "146666/146666")
    ann.sees("Bob takes the pot")
    expect(ann.seat("Bob")).to_contain_text("+30")


def test_a_roll_off_is_played_by_those_who_tied(server, person):
    ann, bob, cy = person("Ann"), person("Bob"), person("Cy")
    gather(ann, bob, cy)
    ann.choose_rules("Roll-off")
    cy.sees("Ties roll off")
    start_game(server, ann, bob, cy)
    for player, hand in (ann, "145556/145556"), (bob, "145556/145556"), (cy, "222222"):
        player.play(server, hand)
    cy.sees("Those tied roll off")
    ann.play(server, "142222/142222")
    bob.play(server, "143333/143333")
    cy.sees("Bob’s 12 beats Ann’s 8 in the roll-off.")
    expect(cy.seat("Bob")).to_contain_text("+20")


def test_against_a_bot_only_rolling_and_keeping_need_a_tap(server, person):
    ann = person("Ann")
    ann.open("Start a table")
    ann.tap("Add a bot")
    ann.tap("Perfect")
    expect(ann.players).to_have_count(2)
    server.script("1 6")
    ann.tap("Start game")
    ann.play(server, "146662")
    ann.select("14666")
    server.script("6 222222")
    ann.tap("Keep 5")
    ann.sees("The pot is yours")
    ann.sees("Round 2")
    expect(ann.button("Roll 6 dice")).to_be_visible()


def test_real_dice_are_scored_on_a_keypad_and_the_big_screen_follows_an_undo(person):
    phone, tv = person("Ann"), person("Television", TELEVISION)
    phone.open("Pass one phone around")
    phone.tap("Menu")
    offer = phone.page.get_by_role("region", name="Big screen")
    tv.page.goto(offer.get_by_role("link").get_attribute("href"))
    phone.tap("Close")
    phone.page.get_by_role("switch", name="Real dice").click()
    expect(phone.button("Add a bot")).to_have_count(0)
    phone.tap("Start game")
    phone.tap("Player 2")
    phone.sees("What did Player 2 score?")
    phone.tap("20")
    phone.sees("What did Ann score?")
    phone.tap("21")
    phone.sees("Ann takes the pot")
    tv.sees("Ann takes the pot")
    phone.tap("Undo")
    expect(tv.seat("Ann")).to_contain_text("−10")
    expect(tv.page.get_by_role("heading", name="Ann takes the pot")).to_be_hidden()
    phone.tap("Cooked")
    phone.sees("Player 2 takes the pot")
    for screen in phone, tv:
        expect(screen.seat("Player 2")).to_contain_text("+10")
