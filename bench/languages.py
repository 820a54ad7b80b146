"""A move's CPU at English tables and at tables of four languages, in alternating runs."""

import sys
from collections import defaultdict
from dataclasses import replace

from bench import compare, options, runs
from bench.progress import say
from bench.runs import Figures, Load

LANGUAGES = ("en", "de", "ja", "ar")


def main() -> None:
    parser = options.parser("bench.languages", __doc__)
    options.add_runs(parser)
    options.add_beside(parser)
    given = parser.parse_args()
    english = Load(given.tables, given.seconds, hosted=given.hosted)
    results: defaultdict[str, list[Figures]] = defaultdict(list)
    with runs.as_a_command(english.tables):
        for run in range(1, given.runs + 1):
            say(f"Run {run} of {given.runs} ...")
            for root in given.beside:
                results[f"English, in {root.name}"].append(runs.midnight(english, root))
            results["English"].append(runs.midnight(english))
            results["Four languages"].append(runs.midnight(replace(english, languages=LANGUAGES)))
    sys.stdout.write("\n".join(compare.table(results)) + "\n")


if __name__ == "__main__":
    main()
