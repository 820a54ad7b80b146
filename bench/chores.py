"""The heavy things that visitors do. They run apart from the players who are timed."""

import asyncio
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

from bench.pages import Browser
from bench.progress import Progress
from bench.servers import RunFailed
from bench.tables import PotGame

MOST_BOTS = 11
# Time enough for a bot's first keep, and for the solves of ten tables.
BOTS_PLAY_FOR = 12


def rush(url: str, path: str, visitors: int, times: int = 1, cookies: str = "") -> None:
    """They all ask at the same moment, and must all be served."""

    async def visit() -> None:
        address = urlsplit(url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        headers = f"Host: {address.netloc}\r\nCookie: {cookies}\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        status = (await reader.read()).partition(b"\r\n")[0].decode()
        writer.close()
        if " 200" not in status:
            raise RunFailed(f"GET {path} was answered with {status or 'nothing'}.")

    async def bursts() -> None:
        for _ in range(times):
            await asyncio.gather(*(visit() for _ in range(visitors)))

    asyncio.run(bursts())


def forget(browser: Browser) -> None:
    browser.post("/me/")


async def pass_guests_through(table: PotGame, guests: int) -> None:
    """Guests named Sam are let in to the game one by one, and leave."""
    host, progress = table.pages[0], Progress("Guests", guests)
    while host.round < 1:
        await table.move()
    for seat in range(len(table.pages) + 1, len(table.pages) + 1 + guests):
        await asyncio.to_thread((guest := Browser(host.browser.url)).get, "/")
        await asyncio.to_thread(guest.post, f"{table.path}/join", name="Sam")
        await table.make(host, {"type": "Answer", "seat": seat, "let_in": True})
        await table.see_off(guest)
        await table.move()
        progress.advance()
    while host.round < 2:
        await table.move()


def pass_through(url: str, guests: int) -> tuple[str, str]:
    """Gives the path of the game that they passed through, and its host's cookies."""

    async def host_them() -> tuple[str, str]:
        await (table := PotGame(url, 0)).seat()
        await pass_guests_through(table, guests)
        await table.hang_up()
        return table.path, table.pages[0].browser.cookies

    return asyncio.run(host_them())


def play_bots(url: str, tables: int) -> None:
    """From twelve seats down, so that each table has a pot that has not been solved."""

    async def play(bots: int) -> None:
        await (table := PotGame(url, 0, seats=1)).seat()
        (host,) = table.pages
        for _ in range(bots):
            await table.make(host, {"type": "AddBot", "strength": "perfect"})
        until = time.monotonic() + BOTS_PLAY_FOR
        while time.monotonic() < until:
            await (table.move() if host.tap() else asyncio.sleep(0.2))
        await table.hang_up()
        await asyncio.to_thread(host.browser.post, f"{table.path}/leave")

    async def play_all(sizes: Sequence[int]) -> None:
        await asyncio.gather(*map(play, sizes))

    asyncio.run(play_all([MOST_BOTS - number % MOST_BOTS for number in range(tables)]))
