"""Adds to a game's simulation: whatever state it reaches, everyone's page can be drawn."""

import re
from functools import cached_property

from django.template.loader import render_to_string
from django.test import RequestFactory

from tables.live.viewer import Viewer
from tables.screens.invitation import Address
from tables.storage.store import Update
from tests.support.state_machine import invariant
from tests.tables.rules.harness import PLAYER_ID_PREFIX, player_id

ADDRESS = Address("K7M4XP", "http://midnight.test")


def update(table, events=()):
    told = tuple((1, event) for event in events)
    return Update(ADDRESS.code, table.game.name, 1, table.now, table.state, told)


def seen(table, player, events=()):
    return Viewer(player, ADDRESS).see(update(table, events))


def page(table, name, events=()):
    """All that the server would send this player, as one page."""
    news = seen(table, player_id(name), events)
    for part in (*news.regions.values(), *news.log, *news.cues):
        # Which holds only while its template does nothing with markup but print it.
        assert part.html.split() == part.render().split()
    request = RequestFactory().get(ADDRESS.path)
    request.player = player_id(name)
    context = {"address": ADDRESS, "regions": news.regions, "log": news.log}
    html = render_to_string("tables/table.html", context, request)
    assert set(re.findall(r'<x-region id="([^"]+)"', html)) == set(news.regions)
    return html + "".join(cue.html for cue in news.cues)


class DrawsPages:
    drawn = 0

    @cached_property
    def open_pages(self):
        return {}

    def check_page(self, html):
        assert PLAYER_ID_PREFIX not in html
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids))

    @invariant
    def every_page_can_be_drawn(self):
        table = self.table
        events, self.drawn = table.events[self.drawn :], len(table.events)
        for name in [*map(table.name, table.seating.owners), "Stranger"][:5]:
            self.check_page(page(table, name, events))
        big_screen = seen(table, None, events).regions
        self.check_page("".join(part.html for part in big_screen.values()))

    @invariant
    def a_page_that_stayed_open_shows_what_a_new_one_would(self):
        table = self.table
        for player in table.seating.owners.values():
            viewer = self.open_pages.setdefault(player, Viewer(player, ADDRESS))
            viewer.see(update(table))
            new = seen(table, player).regions
            assert viewer.showing == {name: region.fingerprint for name, region in new.items()}
