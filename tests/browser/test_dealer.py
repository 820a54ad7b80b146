"""Against the dealer, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.dealer_scenes import SIDE_BETS, bet_on, enter
from tests.browser.players import LAPTOP, PHONE


def chips(player):
    return player.page.get_by_role("status", name="Chips")


def leave(*players):
    """In a round, which at a shared table would otherwise play on with the next test's dice."""
    for player in players:
        player.tap("Leave table")
        player.sees("You forfeit the")
        player.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
        expect(player.button("Play the dealer")).to_be_visible()


def test_alone_with_every_side_bet_on(server, person):
    ann = person("Ann")
    enter(ann, "Play the dealer")
    expect(chips(ann)).to_have_text("1,000")
    for _ in range(6):
        ann.tap("Raise bet")
    ann.tap("Lower bet")
    bet_on(ann, *SIDE_BETS)
    ann.sees("Your bets: 350")
    ann.play(server, "114555")
    for side, outcome in zip(SIDE_BETS, ("+45", "−50", "+33", "+450"), strict=False):
        expect(ann.button(side)).to_contain_text(outcome)
    expect(chips(ann)).to_have_text("1,328")
    expect(ann.button("Raise bet")).to_be_disabled()

    ann.page.reload()
    ann.is_connected()
    expect(ann.button("Die showing 5")).to_have_count(3)
    server.script("6 222333 22222 2222 222 22")
    ann.select("14555")
    ann.tap("Keep 5 · roll 1")
    ann.sees("The dealer’s turn. You have 21.")
    expect(ann.log).to_contain_text("The dealer rolls 2, 2, 2, 2.")
    ann.sees("You win 878")
    expect(ann.button("Dealer no quali")).to_contain_text("Won +300")
    ann.sees("Won +100")
    expect(chips(ann)).to_have_text("1,878")

    ann.tap("Recent transfers")
    ann.sees("21: won 450, plus the stake")
    ann.page.keyboard.press("Escape")
    ann.play(server, "123455")
    expect(chips(ann)).to_have_text("1,623")


def test_a_player_who_runs_out_is_refused_in_words_and_then_tops_up(server, person):
    ann = person("Ann", LAPTOP)
    for left in "500", "0":
        enter(ann, "Play the dealer")
        ann.field("Bet").fill("500")
        ann.field("Bet").press("Enter")
        ann.sees("Your bets: 500")
        if left == "0":
            ann.tap("Odd")
            ann.sees("Those bets come to 550, and you have 500.")
        ann.play(server, "222333")
        expect(ann.dice).to_have_count(6)
        leave(ann)
        expect(chips(ann)).to_have_text(left)
    enter(ann, "Play the dealer")
    ann.tap("Add 1,000 chips")
    expect(chips(ann)).to_have_text("1,000")


@pytest.mark.parametrize("held_for", [0, 400], ids=["a quick tap", "a slow one"])
def test_a_typed_bet_that_is_refused_does_not_roll_with_the_old_one(server, person, held_for):
    ann = person("Ann")
    enter(ann, "Play the dealer")
    server.script("222333")
    ann.field("Bet").fill("25")
    ann.button("Roll").click(delay=held_for)
    ann.sees("in steps of 10")
    ann.field("Bet").fill("20")
    ann.button("Roll").click(delay=held_for)
    expect(chips(ann)).to_have_text("980")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_trays_stay_where_they_are_when_their_hands_end(server, person, size):
    ann = person("Ann", size)
    enter(ann, "Play the dealer")

    def places():
        trays = ann.page.locator(".hand .tray").all()
        return [round(tray.bounding_box()["x"]) for tray in trays]

    before = places()
    ann.play(server, "222333")
    ann.select("222333")
    server.script("145555")
    ann.tap("Keep 6")
    ann.sees("beats a no quali.")
    assert places() == before


def test_a_table_of_three_where_one_is_late_and_one_stalls(server, person):
    ann, bob, cy = map(person, ("Ann", "Bob", "Cy"))
    link = enter(ann, "Open a dealer table")
    bob.page.goto("/dealer/")
    bob.tap("Find a dealer table")
    bob.page.get_by_role("link", name=link[-6:-3] + " " + link[-3:]).click()
    bob.field("Your name").fill("Bob")
    bob.tap("Sit down")
    cy.join(link)
    expect(ann.players).to_have_count(3)

    ann.tap("Ready")
    bob.tap("Ready")
    ann.sees("2 of 3 ready. Waiting for Cy.")
    expect(cy.page.get_by_role("timer")).to_be_visible()
    server.skip(20)
    cy.sees("You play from the next round.")
    expect(ann.seat("Cy")).to_contain_text("Watching")

    ann.play(server, "145666/145666", first="Roll 6 dice")
    ann.sees("Waiting for Bob to finish.")
    server.script("123356 14622 21 1 145555")
    server.skip(30)
    bob.sees("The table moved for you.")
    server.skip(30)
    ann.sees("You win 50")
    bob.sees("You lose 50")
    for name, net in ("Ann", "+50"), ("Bob", "−50"), ("Cy", "0"):
        expect(cy.seat(name).locator(".net")).to_have_text(net)
    expect(chips(cy)).to_have_text("1,000")

    ann.remove("Kick Bob")
    bob.sees("The host removed you")
    ann.tap("Ready")
    cy.tap("Ready")
    expect(cy.button("Roll 6 dice")).to_be_visible()
    leave(ann, cy)


def test_a_selection_outlasts_the_moves_of_the_others(server, person):
    ann, bob = person("Ann"), person("Bob")
    bob.join(enter(ann, "Open a dealer table"))
    ann.tap("Ready")
    bob.tap("Ready")
    ann.play(server, "123456", first="Roll 6 dice")
    ann.select("14")
    bob.play(server, "145556/145556", first="Roll 6 dice")
    expect(ann.seat("Bob")).to_contain_text("21")
    expect(ann.button("Keep 2 · roll 4")).to_be_enabled()
    leave(ann, bob)


def test_a_name_typed_on_one_side_of_home_is_there_on_the_other(server, person):
    ann = person("Ann")
    ann.page.goto("/")
    ann.field("Your name").fill("Annie")
    ann.page.get_by_role("link", name="Against the dealer").click()
    expect(ann.button("Play the dealer")).to_be_visible()
    expect(ann.field("Your name")).to_have_value("Annie")
