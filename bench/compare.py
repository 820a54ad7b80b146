"""Midnight, the floor and boardgame.io, in alternating runs."""

import json
import socket
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack

from bench import options, runs, servers
from bench.progress import say
from bench.runs import Figures, Load
from bench.servers import ROOT, RunFailed

PEER = ROOT / "bench" / "peer"
COLUMNS = {
    "cpu_ms_per_move": ("CPU ms a move", ".2f"),
    "moves_per_s": ("Moves a second", ",.0f"),
    "p99_ms": ("99th percentile, ms", ",.0f"),
    "rss_kb_per_socket": ("KB a socket", ".0f"),
}


def peer(load: Load) -> Figures:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", "load.js", f"--port={port}", f"--warmup={runs.WARM_UP}"]
    command += [f"--tables={load.tables}", f"--seconds={load.seconds}"]
    with ExitStack() as stack:
        if load.hosted:
            database = stack.enter_context(servers.scratch_database())
            command += ["--store=postgres", f"--pg-url={database}"]
        else:
            command += ["--store=flatfile"]
        done = subprocess.run(command, cwd=PEER, capture_output=True, text=True)
    if done.returncode:
        raise RunFailed(f"boardgame.io failed:\n{done.stderr}")
    figures: Figures = json.loads(done.stdout)
    return figures


def table(results: dict[str, list[Figures]]) -> Iterator[str]:
    """The median of each figure, with the least and the most in brackets."""
    yield "| Server | " + " | ".join(title for title, _ in COLUMNS.values()) + " |"
    yield "|---" * (1 + len(COLUMNS)) + "|"
    for server, each in results.items():
        cells = (
            _spread([run[name] for run in each], style) for name, (_, style) in COLUMNS.items()
        )
        yield f"| {server} | " + " | ".join(cells) + " |"


def _spread(figures: list[float], style: str) -> str:
    least, median, most = min(figures), statistics.median(figures), max(figures)
    return f"{median:{style}} ({least:{style}} to {most:{style}})"


def main() -> None:
    parser = options.parser("bench.compare", __doc__)
    parser.add_argument("--runs", type=options.between(1, 100), default=3, help="default: 3")
    options.add_beside(parser)
    given = parser.parse_args()
    if not (PEER / "node_modules").is_dir():
        sys.exit("boardgame.io is not installed. `make bench` installs it, with Node's npm.")
    load = Load(given.tables, given.seconds, hosted=given.hosted)
    our_store, its_store = (
        ("PostgreSQL and Redis", "PostgreSQL") if load.hosted else ("SQLite", "FlatFile")
    )
    results: defaultdict[str, list[Figures]] = defaultdict(list)
    with runs.as_a_command(load.tables):
        for run in range(1, given.runs + 1):
            say(f"Run {run} of {given.runs} ...")
            results[f"Midnight on {our_store}"].append(ours := runs.midnight(load))
            for root in given.beside:
                results[f"Midnight in {root.name}"].append(runs.midnight(load, root))
            results[f"boardgame.io on {its_store}"].append(peer(load))
            results["The floor"].append(runs.floor(load, ours["mean_update_bytes"]))
    sys.stdout.write("\n".join(table(results)) + "\n")


if __name__ == "__main__":
    main()
