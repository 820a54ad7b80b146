"""What a move costs at Midnight, and at the floor."""

import json
import sys

from bench import options, runs
from bench.progress import say


def main() -> None:
    parser = options.parser("bench", __doc__)
    pace = "seconds between a table's moves; default: no pause"
    parser.add_argument("--pace", type=options.between(0.0, 30), default=0, help=pace)
    processes = "with --hosted, how many share the tables; default: 1"
    parser.add_argument("--processes", type=options.between(1, 16), default=1, help=processes)
    parser.add_argument("--json", action="store_true", help="print the figures as one line")
    given = parser.parse_args()
    load = runs.Load(given.tables, given.seconds, given.pace, given.hosted, given.processes)
    with runs.as_a_command(load.tables):
        say(f"Seating {load.tables:,} tables at Midnight ...")
        ours = runs.midnight(load)
        say("The same at the floor ...")
        floor = runs.floor(load, ours["mean_update_bytes"])
    figures = {"tables": load.tables} | ours | {f"floor_{name}": floor[name] for name in floor}
    lines = (f"{name:26}{figure:>10,}" for name, figure in figures.items())
    sys.stdout.write((json.dumps(figures) if given.json else "\n".join(lines)) + "\n")


if __name__ == "__main__":
    main()
