"""manage.py with loaded dice: while the data folder's script has a roll left, that one lands."""

import os
import signal
import sys
from pathlib import Path
from unittest import mock

from django.core.management import execute_from_command_line

from tables.rules.dice import SeededDice

SCRIPT = "dice.txt"
fair_roll = SeededDice.roll


def scripted_roll(self, throw):
    script = Path(os.environ["MIDNIGHT_DATA"]) / SCRIPT
    rolls = script.read_text().split() if script.exists() else []
    if not rolls:
        return fair_roll(self, throw)
    assert len(rolls[0]) == throw.dice, (
        f"{throw.dice} dice were rolled, but the script says {rolls[0]}"
    )
    script.write_text(" ".join(rolls[1:]))
    return tuple(map(int, rolls[0]))


if __name__ == "__main__":
    # Tests that a script starts with `&` inherit an ignored SIGINT, and so would this process.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with mock.patch.object(SeededDice, "roll", scripted_roll):
        execute_from_command_line(sys.argv)
