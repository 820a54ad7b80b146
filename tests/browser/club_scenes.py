"""A club: founding it, a season of several nights, its settings, and what a visitor sees."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from coach.puzzles import days
from tests.browser.night_scenes import my_browser
from tests.support import clubs


def club(stage):
    me, page = stage.me, stage.page
    page.goto("/clubs/")
    yield page, "none"
    me.field("Club name").fill("The Thursday Night Owls")
    me.field("Your name").fill(me.name)
    me.tap("Found the club")
    me.sees("1 member")
    address, mine = urlsplit(page.url).path, my_browser(stage)
    *others, asker = map(stage.crowd.person, stage.names[:5])
    for browser in others:
        clubs.join(browser, address)
    for winner in others[0], mine, others[0], others[1]:
        losers = (browser for browser in (mine, *others) if browser is not winner)
        clubs.night(stage.crowd, address, *losers, winner)
    clubs.send(mine, f"{address}/settings/approval", required="on")
    clubs.join(asker, address)
    tomorrow = datetime.now(UTC).date() + timedelta(days=1)
    clubs.send(mine, f"{address}/settings/next-night", when=f"{tomorrow}T19:00", weeks=2)
    clubs.send(mine, f"{address}/settings/nights/{tomorrow + timedelta(weeks=2)}", skip=1)
    clubs.sit(others[0], address)
    today = datetime.now(UTC).date()
    for browser, places in (mine, 6), (others[0], 2):
        for place, puzzle in enumerate(days.puzzles(today)[:places], 1):
            browser.post(f"/daily/{today}/{place}/", keep=puzzle.roll[-1])
    page.reload()
    yield page, "season"
    me.tap("Subscribe")
    yield page, "subscribing"
    me.tap("Close")
    me.tap("Menu")
    page.get_by_role("link", name="Settings").click()
    me.sees("Game and rules")
    yield page, "settings"
    page.get_by_role("link", name="Skipped").click()
    yield page, "one-night"
    page.goto(clubs.found(asker, "W" * 30))
    yield page, "visitor"


CLUB_SCENES = {club: [12]}
