"""A release's manage.py, run in its checkout, with a clock that only the recorder moves.

So no deadline passes because the machine is slow, and a state that lasts a second can be recorded.
"""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

CLOCK = "clock.txt"
# The release takes a longer step of the clock for an outage.
LONGEST_STEP = 1200
# No game has a clock of this length, so the recorder can tell that a tick is under way.
CLAIM = 5.0625


def main():
    sys.path[0] = str(Path.cwd())
    import django
    from django.core.management import execute_from_command_line

    django.setup()
    from tables.live import sweep
    from tables.storage import clock

    file = Path(os.environ["MIDNIGHT_DATA"]) / CLOCK
    clock.time = SimpleNamespace(time=lambda: float(file.read_text()))
    clock.BEAT_EVERY, clock.OUTAGE_AFTER = 0.001, LONGEST_STEP
    sweep.CLAIM, sweep.SWEEP_EVERY = CLAIM, 0.05
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
