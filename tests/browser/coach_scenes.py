"""The coach's screens: practice, the explorer and My hands."""

from tests.browser.assertions import expect


def practice(stage):
    me, server = stage.me, stage.server
    me.open("Practice solo")
    yield stage.page, "fresh"
    me.play(server, "145555/145555")
    me.sees("You score 20")
    yield stage.page, "scored"
    me.play(server, "123356")
    me.select("16")
    yield stage.page, "line"
    me.tap("Coach")
    yield stage.page, "card"
    me.tap("Hide the hint")
    server.script("2223")
    me.tap("Keep 2")
    me.sees("That cost")
    yield stage.page, "verdict"


def explorer(stage):
    for name, question in {
        "opening": "",
        "table": "?kept=14&roll=4556&beat=18&after=3&seats=6",
        "dealer": "?roll=422646&keep=4&game=dealer&from=hands",
        "race": "?roll=144566&needs=22&rivals=1,30",
        "refused": "?roll=12345",
    }.items():
        stage.page.goto(f"/explorer/{question}")
        yield stage.page, name


def my_hands(stage):
    me, server = stage.me, stage.server
    stage.page.goto("/hands/")
    yield stage.page, "empty"
    me.open("Practice solo")
    for hand in ("145552/145552", "123356/16 4556/4556", "123466/1466 25/5 6/6") * 2:
        me.play(server, hand)
        expect(me.button("Roll 6 dice")).to_be_visible()
    stage.gather("Start a table")
    stage.start(stage.guests)
    stage.page.goto("/hands/")
    yield stage.page, "closed"
    me.errors.clear()
    stage.page.get_by_role("link", name="Back to table").click()
    me.is_at_a_table()
    me.play(server, "123456/145 236/6 22/22")
    expect(me.log).to_contain_text("You score")
    stage.page.goto("/hands/")
    yield stage.page, "mistakes"
    stage.page.get_by_role("link", name="Every hand").click()
    yield stage.page, "every-hand"
    me.button("Try again").first.click()
    me.is_at_a_table()
    me.sees("You choose first")
    yield stage.page, "again"
    server.script("")
    me.dice.first.click()
    me.move("Keep 1")
    me.tap("Coach")
    yield stage.page, "again-judged"


COACH_SCENES = {practice: [1], explorer: [1], my_hands: [2]}
