"""People at a server, and the steps that bring them to where a test begins."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from django.db import connection

from tests.support.client import PATIENCE, Browser


class Crowd:
    """The server is anything with `url` and `script`. People take turns at its other URLs."""

    def __init__(self, server, *other_urls):
        self.server, self.browsers, self.urls = server, [], cycle([server.url, *other_urls])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for browser in self.browsers:
            for tab in browser.tabs:
                tab.close()

    def person(self, name):
        self.browsers.append(browser := Browser(next(self.urls), name))
        return browser

    def table(self, names, game="friends"):
        """A tab for each name, in a waiting room that the first of them hosts."""
        host, *guests = map(self.person, names.split())
        first = host.start_table(game)
        return [first, *(guest.join(first.code) for guest in guests)]

    def game(self, names, game="friends"):
        """The same, started, with the host to roll."""
        host, *guests = tabs = self.table(names, game)
        for guest in guests:
            guest.tap("Ready")
        self.server.script("1" + " 6" * len(guests))
        host.tap("Start")
        return tabs

    def roll(self, tab, faces):
        # A browser's last tap may still be on its way, and would take these dice.
        tab.until(lambda: tab.offers("Roll"))
        self.server.script(faces)
        tab.tap("Roll")

    def hand(self, tab, faces):
        """Roll these six dice, and keep them all."""
        self.roll(tab, faces)
        tab.tap("Keep", faces=tab.dice)

    def between_rounds(self, names):
        """A game whose first round the last player has won."""
        *losers, winner = tabs = self.game(names)
        for loser in losers:
            self.hand(loser, "145555")
        self.hand(winner, "146666")
        return tabs


def at_once(*jobs):
    """Run each on a thread of its own, from behind one barrier, and give their results."""
    barrier = threading.Barrier(len(jobs), timeout=PATIENCE)

    def run(job):
        try:
            barrier.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
