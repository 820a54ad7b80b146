"""manage.py with loaded dice and a clock that can be stopped, through files in the data folder."""

import math
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import django
from django.core.management import execute_from_command_line

from tables.rules.dice import SeededDice

# A file for each scripted roll, so that the server and a test never write to the same one.
DICE = "dice"
# While this file exists, it holds the table time at which the clock stands.
STOPPED_AT = "stopped-at"
fair_roll = SeededDice.roll


def scripted_roll(self, throw):
    for file in sorted(Path(os.environ["MIDNIGHT_DATA"], DICE).glob("*")):
        with suppress(FileNotFoundError):
            file.unlink()
            roll = file.suffix[1:]
            assert len(roll) == throw.dice, f"{throw.dice} dice were rolled, and not {roll}"
            return tuple(map(int, roll))
    return fair_roll(self, throw)


class StoppableClock:
    def __init__(self, clock):
        self.file, self.was_stopped = Path(os.environ["MIDNIGHT_DATA"], STOPPED_AT), False
        self.cached, self.fresh = clock.now, clock.now_in_transaction

    def stopped_at(self):
        with suppress(FileNotFoundError):
            return float(self.file.read_text())
        return math.inf

    def now(self):
        was_stopped, self.was_stopped = self.was_stopped, (limit := self.stopped_at()) < math.inf
        # The test has just set table time back by the stop, which only a fresh reading knows.
        return min(limit, self.fresh() if was_stopped and not self.was_stopped else self.cached())

    def now_in_transaction(self):
        return min(self.stopped_at(), self.fresh())


def rig():
    from tables.notifications import services
    from tables.storage import clock

    SeededDice.roll = scripted_roll
    stoppable = StoppableClock(clock)
    clock.now, clock.now_in_transaction = stoppable.now, stoppable.now_in_transaction
    if stand_in := os.environ.get("PUSH_SERVICE"):
        services.service_of = lambda it: "stand-in" if it.startswith(f"{stand_in}/") else None
    if os.environ.get("IGNORE_STALLS"):
        clock.OUTAGE_AFTER = math.inf


if __name__ == "__main__":
    # Tests that a script starts with `&` inherit an ignored SIGINT, and so would this process.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    django.setup()
    rig()
    execute_from_command_line(sys.argv)
