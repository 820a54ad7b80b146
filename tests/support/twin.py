"""A second process beside the test's own, on the same PostgreSQL and Redis.

It asks the test for the time and the dice, and tells it of its sockets and its errors.
"""

import logging
import multiprocessing
import os
import threading
from contextlib import suppress

import django
from django.db import connection

from tests.support.server import environment


class Twin:
    site = None

    def __init__(self, daphne):
        self.daphne, spawn = daphne, multiprocessing.get_context("spawn")
        (self._orders, orders), (questions, theirs) = spawn.Pipe(), spawn.Pipe()
        server = os.environ["DATABASE_URL"].rpartition("/")[0]
        url = f"{server}/{connection.settings_dict['NAME']}"
        env = environment("", DATABASE_URL=url, REDIS_URL=os.environ["REDIS_URL"])
        self.process = spawn.Process(target=_serve, args=(env, orders, theirs), daemon=True)
        self.process.start()
        orders.close()
        threading.Thread(target=self._answer, args=[questions], daemon=True).start()
        self.url = self._orders.recv()

    def heartbeat(self):
        self._orders.send("heartbeat")
        self._orders.recv()

    def stop(self):
        self.process.kill()
        self.process.join()

    def _answer(self, questions):
        answers = {
            "now": lambda: self.site.now,
            "roll": lambda throw: self.site.roll(throw),
            "error": lambda text: self.site.errors.append(text),
            "began": self.daphne.began,
            "ended": self.daphne.ended,
        }
        with suppress(EOFError, OSError):
            while True:
                question, *details = questions.recv()
                questions.send(answers[question](*details))


def _serve(env, orders, questions):
    os.environ.update(env)
    django.setup()
    from tables.live import sweep
    from tables.rules.dice import SeededDice
    from tables.storage import clock
    from tests.support.site import Daphne

    one_at_a_time = threading.Lock()

    def ask(*question):
        with one_at_a_time:
            questions.send(question)
            return questions.recv()

    errors = logging.Handler(logging.ERROR)
    errors.emit = lambda record: ask("error", errors.format(record))
    logging.getLogger().addHandler(errors)
    clock.now = clock.now_in_transaction = lambda: ask("now")
    SeededDice.roll = lambda _, throw: ask("roll", throw)
    daphne = Daphne()
    daphne.began, daphne.ended = lambda kind: ask("began", kind), lambda kind: ask("ended", kind)
    orders.send(daphne.url)
    while orders.recv():
        orders.send(daphne.run(sweep.send_heartbeats(over=0)))
