"""Daphne on a thread of the test's own process, where a test can reach into the server.

Nothing happens here unasked: the test moves the clock and runs the sweep's jobs.
"""

import asyncio
import logging
import threading
from collections import deque
from functools import partial

from django.conf import settings
from django.db import connections

from midnight import asgi
from midnight.upkeep import auditing
from tables.live import sweep
from tables.live.database import in_database
from tables.models import Event, Player, Seat, Table, Transfer
from tables.rules.dice import SeededDice
from tables.rules.seating import attendance
from tables.storage import codec
from tests.support.client import PATIENCE
from tests.support.cookies import player_id
from tests.support.crowd import at_once
from tests.support.services import eventually


class Daphne:
    """One for all tests, because Twisted can start only once."""

    def __init__(self):
        # Imported here because daphne installs its event loop as it is imported.
        from daphne.server import twisted_loop

        from midnight.server import Server

        self.loop, self.serving, self.finished = twisted_loop, [], threading.Condition()
        ready = threading.Event()
        endpoint = "tcp:port=0:interface=127.0.0.1"
        self.server = Server(self.serve, endpoint, signal_handlers=False, ready_callable=ready.set)
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()
        assert ready.wait(PATIENCE)
        self.url = "http://{}:{}".format(*self.server.listening_addresses[0])

    async def serve(self, scope, receive, send):
        self.began(scope["type"])
        try:
            await asgi.site(scope, receive, send)
        finally:
            self.ended(scope["type"])

    def began(self, kind):
        with self.finished:
            self.serving.append(kind)

    def ended(self, kind):
        with self.finished:
            self.serving.remove(kind)
            self.finished.notify_all()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def until_serving(self, count):
        with self.finished:
            assert self.finished.wait_for(lambda: len(self.serving) == count, PATIENCE)

    def stop(self):
        if self.twin:
            self.twin.stop()
        threads = threading.Barrier(settings.DATABASE_THREADS, timeout=PATIENCE)
        close = partial(in_database, lambda: (threads.wait(), connections.close_all()))
        at_once(*[lambda: self.run(close())] * threads.parties)
        self.loop.call_soon_threadsafe(self.server.stop)
        self.thread.join(PATIENCE)


class Site(logging.Handler):
    """One test's server: its clock, its dice, its database and the errors that it logs."""

    def __init__(self, daphne, monkeypatch, twin=None):
        super().__init__(logging.ERROR)
        self.daphne, self.url, self.run = daphne, daphne.url, daphne.run
        self.now, self.rolls, self.errors = 1000.0, deque(), []
        self.twin, self.other_urls = twin, [twin.url] if twin else []
        if twin:
            twin.site = self
        self._fair = SeededDice(b"the same dice in every run").roll
        for reading in ("now", "now_in_transaction"):
            monkeypatch.setattr(f"tables.storage.clock.{reading}", lambda: self.now)
        monkeypatch.setattr(SeededDice, "roll", lambda _, throw: self.roll(throw))

    def roll(self, throw):
        return self.rolls.popleft() if self.rolls else self._fair(throw)

    def emit(self, record):
        self.errors.append(self.format(record))

    def complaints(self):
        """The errors logged since the last call. Any that a test does not collect fail it."""
        errors, self.errors = self.errors, []
        return "\n".join(errors)

    def script(self, rolls):
        """The next rolls at any table, such as "123456 66". Seeded dice follow them."""
        self.rolls = deque(tuple(map(int, roll)) for roll in rolls.split())

    def skip(self, seconds):
        """Put table time forward, and fire the clocks that are then due."""
        self.now += seconds
        self.run(sweep.fire_clocks())

    def heartbeat(self, *answering):
        """Send one to every socket, and wait until the server has the echoes of these tabs."""
        self.run(sweep.send_heartbeats(over=0))
        if self.twin:
            self.twin.heartbeat()
        for tab in answering:
            # The first reply comes after the heartbeat, and so the second after its echo.
            assert tab.send("")
            assert tab.send("")

    def hang_up(self, tab):
        """Close a tab, and wait until the server has finished with it."""
        sockets = self.daphne.serving.count("websocket")
        tab.close()
        self.daphne.until_serving(sockets - 1)

    def go_offline(self, tab):
        tab.close()
        self.end_the_grace(tab)

    def end_the_grace(self, tab):
        """Wait until the table has missed this tab's socket, and then let it count as offline."""
        player = player_id(tab.browser.cookies)
        eventually(lambda: not self.state(tab.code).seating.seat_of(player).connected)
        self.skip(attendance.GRACE)

    def state(self, code):
        return codec.state_of(Table.objects.get(code=code))

    def seated(self, code):
        return [seat.who.label for seat in self.state(code).seating.seats]

    def events(self, code):
        events = Event.objects.filter(table__code=code).order_by("version", "position")
        return list(events.values_list("kind", flat=True))

    def stored(self):
        """Every row that lasts, to compare with itself later."""
        models = (Player, Table, Seat, Event, Transfer)
        return [list(model.objects.order_by("pk").values()) for model in models]

    def faults(self, code):
        return auditing.faults_at(code)
