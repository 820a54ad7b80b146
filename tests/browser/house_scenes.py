"""Scenes of the house rules and of real dice."""

from tests.browser.assertions import expect


def house_rules(stage):
    me = stage.me
    stage.gather("Start a table")
    me.choose_rules("Carry over", "1·4·24 pays double", "10 rounds")
    stage.guests[-1].sees("10 rounds")
    yield stage.page, "waiting-room"
    yield from stage.sheet("House rules")
    stage.start(stage.guests)
    me.play(stage.server, "145555/145555")
    stage.guests_play("145555")
    me.sees("Everyone antes again.")
    yield stage.calm(), "carried-over"
    for guest in stage.guests:
        guest.catch_up().tap("Ready")
    me.tap("Ready")
    me.play(stage.server, "123456")
    yield stage.calm(), "jackpot"
    yield from stage.television("jackpot")


def real_dice(stage):
    me = stage.me
    me.open("Pass one phone around")
    for players in range(3, len(stage.names) + 2):
        me.tap("Add a player")
        expect(me.players).to_have_count(players)
    stage.page.get_by_role("switch", name="Real dice").click()
    expect(me.button("Add a bot")).to_have_count(0)
    yield stage.page, "set-up"
    me.tap("Start game")
    yield stage.page, "who-starts"
    me.tap("Player 2")
    me.tap("20")
    me.sees("Player 2 scored 20.")
    yield stage.page, "keypad"
    yield from stage.television("turn", stage.own_big_screen())
    for waiting in range(len(stage.names)):
        me.tap("Cooked")
        expect(me.log.get_by_text("is cooked.")).to_have_count(waiting + 1)
    yield stage.page, "result"
    yield from stage.television("result", stage.own_big_screen())


HOUSE_SCENES = {house_rules: [2], real_dice: [2, 12]}
