"""What it costs the server when the tenth guest sits down at a party, and the hundredth."""

import asyncio
import sys
from argparse import ArgumentParser
from statistics import fmean

from bench import runs, servers
from bench.options import between
from bench.party import FEW, MANY, Party

MOST_RATIO = 2


async def _costs(server: servers.Server) -> list[float]:
    """In milliseconds of CPU, for each player in turn. The host is seated from the start."""
    party, costs = Party(server, MANY), [0.0]
    await party.throw()
    for phone in party.phones[1:]:
        await party.open(phone)
        before = server.cpu_ms
        await party.sit_down(phone)
        costs.append(server.cpu_ms - before)
    await party.go_home()
    return costs


def main() -> None:
    parser = ArgumentParser("python -m bench.arrivals", description=__doc__)
    parser.add_argument("--parties", type=between(1, 50), default=10, help="default: %(default)s")
    parties = parser.parse_args().parties
    with runs.as_a_command(MANY), servers.midnight() as server, runs.watched(server):
        # The first party only warms the server.
        _, *measured = [asyncio.run(_costs(server)) for _ in range(parties + 1)]
    costs = [fmean(each) for each in zip(*measured, strict=True)]
    tenth, hundredth = costs[FEW - 1], costs[MANY - 1]
    sys.stdout.write(
        f"The tenth costs {tenth:.0f} ms and the hundredth {hundredth:.0f} ms,"
        f" which is {hundredth / tenth:.2f} times as much.\n"
        f"The dearest costs {max(costs):.0f} ms, and all {MANY} cost {sum(costs) / 1000:.1f} s.\n"
    )
    if hundredth > MOST_RATIO * tenth:
        sys.exit(f"It may be {MOST_RATIO} times at most.")


if __name__ == "__main__":
    main()
