"""The end of a game of several rounds, the way back to it, and being offline."""

from random import Random

from tests.browser.assertions import expect

ROUNDS = 12


def play_out(stage, tab, random):
    """Whole rolls, kept as they land, until the tab has no more to roll."""
    while tab.catch_up().offers("Roll"):
        faces = random.choice(["14", "14", "14", "23"]) + "".join(random.choices("3456", k=4))
        stage.crowd.roll(tab, faces)
        if tab.catch_up().dice:
            tab.tap("Keep", faces=tab.dice)


def my_browser(stage):
    """The real browser's twin with no screen, to play quickly with."""
    twin = stage.crowd.person(stage.me.name)
    twin.cookies |= {each["name"]: each["value"] for each in stage.me.context.cookies()}
    return twin


def my_socket(stage, code):
    return my_browser(stage).open(code)


def ending(stage, name):
    stage.page.get_by_role("heading", name="Highlights").wait_for()
    yield stage.calm(), name
    stage.page.get_by_role("link", name="Review").click()
    yield stage.page, f"{name}-review"


def night(stage):
    random = Random(4)
    stage.gather("Start a table")
    stage.start(stage.guests)
    tabs = [my_socket(stage, stage.code), *stage.guests]
    for number in range(ROUNDS if len(tabs) == 2 else 3):
        for tab in tabs if number else ():
            tab.tap("Ready")
        while not tabs[0].catch_up().offers("EndGame") or not tabs[0].offers("Ready"):
            for tab in tabs:
                play_out(stage, tab, random)
    tabs[0].tap("EndGame")
    yield from ending(stage, "standings")
    for page, name in stage.television("standings"):
        expect(page.get_by_text("Best hand")).to_be_visible()
        yield page, name
    tabs[0].leave()
    stage.me.sees("Standings and Square up")
    yield stage.page, "leaver"
    stage.page.get_by_role("link", name="Standings and Square up").click()
    stage.me.sees("Final standings")
    yield stage.page, "review"


def race_night(stage):
    random = Random(2)
    stage.gather("Start a table")
    tabs = [my_socket(stage, stage.code), *stage.guests]
    assert tabs[0].send({"type": "SetOptions", "race": True, "target": 50}) is None
    stage.start(stage.guests)
    while not tabs[0].catch_up().offers("PlayAgain"):
        for tab in tabs:
            play_out(stage, tab, random)
    yield from ending(stage, "standings")
    for page, name in stage.television("standings"):
        expect(page.get_by_text("Best hand")).to_be_visible()
        yield page, name


def offline(stage):
    stage.page.goto("/offline/")
    yield stage.page, "page"


NIGHT_SCENES = {night: [2, 12], race_night: [2, 12], offline: [1]}
