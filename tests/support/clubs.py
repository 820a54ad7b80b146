"""A club's forms and its table, as browsers with no screen use them."""

from urllib.parse import urlencode

RULES = {
    "race": "False",
    "ante": 10,
    "target": 100,
    "tie": "push",
    "length": 0,
    "variant": "1-4",
    "bots": "quick",
    "away_minutes": 1,
}


def found(browser, name="The Night Owls", **fields):
    """Gives the club's address."""
    answer = browser.post("/clubs/", name=browser.name, club=name, **fields)
    assert answer.status == 302, answer.text
    return answer.headers["Location"]


def send(browser, address, **fields):
    """Send a form as its page does. Gives the words put beside it, or None if it leads on."""
    headers = browser.form_headers() | {"HX-Request": "true"}
    answer = browser.request("POST", address, urlencode(fields), headers)
    assert answer.status == 200, answer.text
    return None if "HX-Redirect" in answer.headers else answer.text


def join(browser, club):
    return send(browser, f"{club}/join", name=browser.name)


def gather(crowd, names):
    """A club's address, and then a browser for each member. The first is its founder."""
    founder, *others = members = list(map(crowd.person, names.split()))
    club = found(founder)
    for browser in others:
        assert join(browser, club) is None
    return club, *members


def sit(browser, club):
    """A tab at tonight's table."""
    answer = browser.post(f"{club}/table")
    assert answer.status == 302, answer.text
    return browser.open(answer.headers["Location"].removeprefix("/t/"))


def start(crowd, host, *guests):
    for guest in guests:
        guest.tap("Ready")
    crowd.server.script("1" + " 6" * len(guests))
    host.tap("Start")


def play(crowd, *tabs):
    """A game's first round, which the last of them wins with a 24."""
    start(crowd, *tabs)
    for tab in tabs:
        crowd.hand(tab, "146666" if tab is tabs[-1] else "145555")


def night(crowd, club, *browsers):
    """A table with one game of one round, which the last of them wins. Then all leave."""
    tabs = [sit(browser, club) for browser in browsers]
    play(crowd, *tabs)
    tabs[0].tap("EndGame")
    for tab in tabs:
        tab.leave()
    return tabs[0].code
