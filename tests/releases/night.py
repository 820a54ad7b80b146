"""A release's server, and the steps from which the recorder's scenes are made."""

import json
import subprocess
import sys
import time

from tests.releases import held
from tests.releases.playing import get_on, move, sensible_keep
from tests.releases.reading import player_of
from tests.support.client import Browser
from tests.support.server import FirstRun, environment

PATIENCE = 60
MODERATOR = {"username": "mo", "password": "six dice at midnight"}
# A new table has the rules of its host's last one, so every scene starts by putting these back.
_HOUSE = {"variant": "1-4", "tops_or_bottoms": False, "tie": "push", "double_24": False}
_HOUSE |= {"length": 0, "bots": "quick"}
STANDARD = {
    "friends": _HOUSE | {"away_minutes": 1},
    "phone": _HOUSE,
    "party": {"variant": "1-4", "rounds": 5, "clock": 90},
}


class Release(FirstRun):
    """Its clock stands still between one `skip` and the next."""

    def __init__(self, checkout, data):
        super().__init__(data, PYTHONDONTWRITEBYTECODE="1")
        self.root, self.program = checkout, [held.__file__]
        self._set_clock(int(time.time()) - 2 * 60 * 60)

    def manage(self, *arguments, data=None, **options):
        command = [sys.executable, "manage.py", *arguments]
        env = environment(data or self.data, **self.variables)
        return subprocess.check_output(command, cwd=self.root, env=env, text=True, **options)

    def _set_clock(self, wall):
        self.wall, new = wall, self.data / "new clock.txt"
        new.write_text(repr(wall))
        new.replace(self.data / held.CLOCK)

    @property
    def behind(self):
        return self.sql("SELECT behind FROM tables_uptime")[0][0]

    @property
    def now(self):
        """In table time."""
        return self.wall - self.behind

    def skip(self, seconds):
        """Returns once every clock that is then due has fired."""
        self._set_clock(self.wall + max(seconds, 0))
        beaten = "SELECT 1 FROM tables_uptime WHERE abs(beat_at - ?) < 0.001"
        wait_for(lambda: self.sql(beaten, self.wall))
        due = "SELECT 1 FROM tables_table WHERE due_at <= ?1 OR abs(due_at - ?1 - ?2) < 0.002"
        wait_for(lambda: not self.sql(due, self.now, held.CLAIM))

    def outage(self):
        self.skip(held.LONGEST_STEP + 1)

    def due_at(self, code):
        return self.sql("SELECT due_at FROM tables_table WHERE code = ?", code)[0][0]

    def tick(self, *codes):
        """On to the earliest deadline of these tables."""
        wait = min(map(self.due_at, codes)) - self.now
        assert wait < held.LONGEST_STEP, f"{codes} wait for a person"
        self.skip(wait + 0.01)

    def snapshot(self, code):
        return json.loads(self.sql("SELECT snapshot FROM tables_table WHERE code = ?", code)[0][0])


class Night:
    """The tables so far, each under a label that says what it shows."""

    def __init__(self, server, crowd):
        self.server, self.crowd = server, crowd
        self.people, self.tables, self.tabs, self.notes = {}, {}, {}, {}
        self.dailies, self.records = [], []
        server.manage("add_moderator", MODERATOR["username"], input=MODERATOR["password"])
        self.moderator = Browser(server.url, "mo")
        self.moderator.get("/admin/login/")
        post(self.moderator, "/admin/login/", **MODERATOR)

    def person(self, name):
        if name not in self.people:
            self.people[name] = self.crowd.person(name)
        return self.people[name]

    def names_at(self, code):
        """Who has a seat there now."""
        seating = self.server.snapshot(code)["seating"]
        seated = {seating["owners"].get(str(seat["who"]["seat"])) for seat in seating["seats"]}
        return [name for name, it in self.people.items() if player_of(it.cookies) in seated]

    def label(self, label, tabs):
        self.tables[label], self.tabs[label] = tabs[0].code, tabs
        return tabs

    def table(self, label, names, game="friends", **options):
        host, *guests = map(self.person, names.split())
        first = host.start_table(game)
        tabs = self.label(label, [first, *(guest.join(first.code) for guest in guests)])
        if options := STANDARD.get(game, {}) | options:
            send(first, "SetOptions", **options)
        send(first, "Stir", round=1, entropy="1424" * 8)
        return tabs

    def game(self, label, names, game="friends", bots=(), **options):
        tabs = self.table(label, names, game, **options)
        for strength in bots:
            send(tabs[0], "AddBot", strength=strength)
        next_round(tabs)
        return tabs

    def play(self, tabs, until, keep=sensible_keep):
        """While no person can move, a bot or the dealer is about to."""
        while not until():
            if not any(move(tab, keep) for tab in tabs):
                self.server.tick(tabs[0].code)

    def round(self, tabs, keep=sensible_keep):
        finished = tabs[0].catch_up().html.values("data-finished")
        self.play(tabs, lambda: tabs[0].catch_up().html.values("data-finished") != finished, keep)
        return tabs

    def go_offline(self, tab):
        def offline():
            seats = self.server.snapshot(tab.code)["seating"]["seats"]
            return sum(seat.get("offline_since") is not None for seat in seats)

        before = offline()
        tab.close()
        wait_for(lambda: offline() > before)

    def moderate(self, address, **fields):
        token = self.moderator.get(address).html.field("token")
        post(self.moderator, address, token=token, reason="House rules", **fields)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the release's server has stopped getting on"
        time.sleep(0.02)


def post(browser, address, **fields):
    """Gives where the form leads."""
    answer = browser.post(address, **fields)
    assert answer.status == 302, answer.text
    return answer.headers["Location"]


def send(tab, kind, **fields):
    refusal = tab.send({"type": kind, **fields})
    assert refusal is None, refusal


def next_round(tabs):
    for tab in reversed(tabs):
        get_on(tab)


def one_move(tabs):
    assert any(move(tab) for tab in tabs)
    return tabs


def shows(tab, words):
    return words in tab.catch_up().html.text
