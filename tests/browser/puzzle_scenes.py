"""The Daily, Puzzles and a player's record."""

from datetime import date, timedelta

from coach.puzzles.days import puzzles
from coach.puzzles.pool import pool
from tests.browser.assertions import expect

NEWEST_PLAYER = "(SELECT id FROM tables_player ORDER BY created_at DESC LIMIT 1)"


def day_shown(player):
    return date.fromisoformat(player.page.locator("#screen").get_attribute("data-today"))


def puzzle_shown(player):
    return pool()[player.page.locator("form.dock").get_attribute("action").split("/")[2]]


def wrong_keep(puzzle):
    return next(
        keep for keep in (puzzle.roll, puzzle.roll[:1], puzzle.roll[-1:]) if keep not in puzzle.best
    )


def answer(player, keep):
    player.select(keep)
    player.tap(f"Keep {len(keep)} ·")
    expect(player.button("Next")).to_be_visible()


def go_on(player):
    player.tap("Next")
    expect(player.button("Next")).to_have_count(0)


def add_days_before(server, today, count):
    """Gives the newest player a streak, as rows with no marks."""
    for ago in range(1, count + 1):
        server.sql(
            "INSERT INTO coach_daily (player_id, day, marks, in_streak)"
            f" VALUES ({NEWEST_PLAYER}, ?, '', true)",
            str(today - timedelta(ago)),
        )


def the_daily(stage):
    me, page = stage.me, stage.page
    page.goto("/daily/")
    today = day_shown(me)
    yield page, "question"
    other = stage.crowd.person("Bob")
    for place, puzzle in enumerate(puzzles(today), 1):
        other.post(f"/daily/{today}/{place}/", keep="".join(map(str, wrong_keep(puzzle))))
    for place, puzzle in enumerate(puzzles(today), 1):
        answer(me, wrong_keep(puzzle) if place in (3, 6) else puzzle.best[0])
        if place == 6:
            yield page, "verdict"
            add_days_before(stage.server, today, 3)
        go_on(me)
    me.sees("4 of 6")
    yield page, "result"


def stream_and_record(stage):
    me, page = stage.me, stage.page
    me.open("Practice solo")
    me.play(stage.server, "123466/1466 25/25")
    me.sees("You score")
    page.goto("/puzzles/")
    answer(me, puzzle_shown(me).best[0])
    yield page, "rated"
    page.goto("/daily/earlier/")
    yield page, "earlier"
    page.goto("/me/")
    me.tap("Make a link")
    link = me.field("Link to your record")
    expect(link).to_be_visible()
    yield page, "own"
    page.goto(link.get_attribute("value"))
    yield page, "public"


PUZZLE_SCENES = {the_daily: [1], stream_and_record: [1]}
