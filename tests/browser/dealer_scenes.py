"""The dealer's screens, for the screenshots and for axe."""

from tests.browser.assertions import expect

SIDE_BETS = ("Odd", "Even", "Two pair", "21", "Dealer no quali")


def enter(player, button):
    """Go by a button of the dealer's side of home, and give the address that it led to."""
    player.page.goto("/dealer/")
    player.field("Your name").fill(player.name)
    player.tap(button)
    player.is_at_a_table()
    return player.page.url


def bet_on(player, *sides):
    for side in sides:
        player.tap(side)
        expect(player.button(side)).to_have_attribute("aria-pressed", "true")


def dealer_alone(stage):
    me, page = stage.me, stage.page
    page.goto("/dealer/")
    yield page, "home"
    page.goto("/dealer/find/")
    yield page, "find"
    enter(me, "Play the dealer")
    yield page, "bets"
    bet_on(me, *SIDE_BETS)
    me.play(stage.server, "145566")
    me.select("1466")
    yield page, "turn"
    stage.server.script("55 146623 45 3")
    me.tap("Keep 4")
    expect(me.dice).to_have_count(2)
    me.select("55")
    me.tap("Keep 2")
    me.sees("The dealer’s turn")
    expect(page.get_by_role("img", name="Rolled:")).to_be_visible()
    yield page, "dealers-turn"
    expect(me.button("Roll")).to_be_visible()
    yield page, "result"
    me.tap("Dealer no quali")
    me.play(stage.server, "146666")
    me.sees("pays 3 to 2.")
    yield stage.calm(), "perfect"
    me.play(stage.server, "145666")
    me.select("145666")
    stage.server.script("222333")
    me.tap("Keep 6")
    me.sees("short of 23")
    yield page, "stopped"
    me.tap("Recent transfers")
    me.sees("Staked 50")
    yield page, "transfers"
    page.goto("/dealer/wallet/")
    yield page, "wallet"
    page.goto("/dealer/")
    yield page, "home-again"


def dealer_table(stage):
    me, page = stage.me, stage.page
    code = stage.code = enter(me, "Open a dealer table").rpartition("/")[2]
    guests = [stage.crowd.person(name).join(code) for name in stage.names]
    expect(me.players).to_have_count(len(guests) + 1)
    bet_on(me, "Odd", "Dealer no quali")
    yield page, "bets"
    yield from stage.sheet("Host menu")
    for guest in guests:
        guest.tap("Ready")
    me.tap("Ready")
    expect(me.button("Roll 6 dice")).to_be_visible()
    me.play(stage.server, "145566", first="Roll 6 dice")
    expect(me.dice).to_have_count(6)
    hands = ("146663", "222333", "142355")
    for place, guest in enumerate(guests):
        stage.crowd.hand(guest, hands[place % len(hands)])
    me.select("145566")
    yield page, "turn"
    yield from stage.television("turn")
    stage.server.script("146653 3")
    me.tap("Keep 6")
    expect(me.log).to_contain_text("You score 22.")
    expect(me.button("Ready")).to_be_visible()
    yield page, "result"
    yield from stage.television("result")


DEALER_SCENES = {dealer_alone: [1], dealer_table: [1, 3, 12]}
