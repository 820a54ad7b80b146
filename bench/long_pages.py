"""How long pages take for players and clubs with a long past, on a server that has just started."""

import asyncio
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator

from bench import runs, servers
from bench.options import between
from bench.pages import Browser
from bench.progress import say
from bench.servers import Server

MOST_SECONDS = 1
# A page that has one of these asks again by itself.
PENDING = b'aria-busy="true"', b"Reviewing your hands"


def _pages(url: str, size: int) -> Iterator[tuple[str, Browser, str]]:
    from bench import histories  # Its models need Django to have been set up.

    for games in size // 10, size:
        say(f"Making {games:,} games ...")
        host = asyncio.run(histories.finished_games(url, games)).browsers[0]
        yield f"*You*, after {games:,} games at one table", host, "/me/"
    say(f"Making {size:,} hands ...")
    player = histories.varied_hands(url, size)
    yield f"*You*, after {size:,} hands at every seat of every size of table", player, "/me/"
    yield "*My hands*, with those", player, "/hands/"
    say("Making a season ...")
    founder, season, rows = histories.season_of_parties(url, parties=size // 20)
    yield f"A season of {rows:,} results", founder, season
    yield "Its CSV file", founder, f"{season}season.csv"
    yield "Its workbook", founder, f"{season}season.xlsx"


def _view(browser: Browser, path: str) -> list[float]:
    """The seconds that each request takes, until the page is whole."""
    times: list[float] = []
    while True:
        began, page = time.perf_counter(), browser.get(path)
        times.append(time.perf_counter() - began)
        if not any(mark in page for mark in PENDING):
            return times


def _report(server: Server, size: int) -> None:
    pages = list(_pages(server.url, size))
    sys.stdout.write("| Page | Requests at first | The slowest, s | A later view, s |\n")
    sys.stdout.write("|---|---|---|---|\n")
    for title, browser, path in pages:
        server.restart()
        first, (later,) = _view(browser, path), _view(browser, path)
        miss = f", over {MOST_SECONDS}" if max(first) > MOST_SECONDS else ""
        sys.stdout.write(f"| {title} | {len(first)} | {max(first):.2f}{miss} | {later:.2f} |\n")
        sys.stdout.flush()


def main() -> None:
    parser = ArgumentParser("python -m bench.long_pages", description=__doc__)
    size = "in games and in hands; default: %(default)s"
    parser.add_argument("--size", type=between(20, 20_000), default=2000, help=size)
    given = parser.parse_args()
    with runs.as_a_command(1), servers.midnight() as server, runs.watched(server):
        server.share_database()
        _report(server, given.size)


if __name__ == "__main__":
    main()
