"""How far the big screen of a party of 100 falls behind, in a Chromium whose CPU is slowed."""

import asyncio
import shutil
import sys
import time
from argparse import ArgumentParser
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles

from playwright.async_api import async_playwright

from bench import runs, servers
from bench.options import between
from bench.pages import Page
from bench.party import MANY, Party

ROUNDS = 5
MOST_LAG = 1.0
# Notes when each version is painted, which is when a task that was queued in its frame runs.
NOTE_FRAMES = """() => {
    const table = document.getElementById("table");
    const note = (version) => setTimeout(() => painted.push([version, Date.now() / 1000]));
    const changed = () => requestAnimationFrame(() => note(Number(table.dataset.version)));
    new MutationObserver(changed).observe(table, {attributeFilter: ["data-version"]});
    window.painted = [];
}"""


async def _play_a_hand(
    party: Party, phone: Page, thinks: Callable[[], float]
) -> list[tuple[int, float]]:
    """Gives each move's version, and when it was tapped."""
    moves = []
    while move := phone.tap():
        await asyncio.sleep(thinks())
        tapped_at = time.time()
        await party.send(phone, move)
        moves.append((phone.version, tapped_at))
    return moves


async def _lags(server: servers.Server, slowed: int, quickest: float) -> list[float]:
    party, thinks = Party(server, MANY), partial(Random(1).uniform, quickest, 4 * quickest)
    await party.seat()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1920, "height": 1080})
        await page.goto(f"{server.url}{party.path}/tv")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        await page.evaluate(NOTE_FRAMES)
        await party.start(ROUNDS)
        moves = []
        for _ in range(ROUNDS):
            await party.until_all_can_roll()
            hands = (_play_a_hand(party, phone, thinks) for phone in party.phones)
            moves += [move for hand in await asyncio.gather(*hands) for move in hand]
        await page.get_by_text("the night").first.wait_for()
        painted: list[tuple[int, float]] = await page.evaluate("painted")
    frames = (bisect_left(painted, version, key=lambda frame: frame[0]) for version, _ in moves)
    return [painted[at][1] - tapped_at for at, (_, tapped_at) in zip(frames, moves, strict=True)]


def main() -> None:
    parser = ArgumentParser("python -m bench.wall", description=__doc__)
    parser.add_argument("--slowed", type=between(1, 20), default=6, help="default: %(default)s")
    parser.add_argument(
        "--quickest",
        type=between(0.1, 3),
        default=0.5,
        help="a player taps after 1 to 4 times so many seconds (default: %(default)s)",
    )
    options = parser.parse_args()
    with runs.as_a_command(MANY), servers.midnight() as server, runs.watched(server):
        lags = asyncio.run(_lags(server, options.slowed, options.quickest))
    sys.stdout.write(
        f"From a tap to the frame that shows it, over {len(lags):,} moves:"
        f" {median(lags):.2f} s in the median, {quantiles(lags, n=100)[-1]:.2f} s at the 99th"
        f" percentile, and {max(lags):.2f} s at worst.\n"
    )
    if max(lags) > MOST_LAG:
        sys.exit(f"It may be {MOST_LAG:.0f} s at most.")


if __name__ == "__main__":
    main()
