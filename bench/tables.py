"""Tables of four, at Midnight and at the floor. A move is over when all four seats have it."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from bench.pages import Browser, Command, Page, open_socket
from bench.servers import RunFailed

NAMES = ("Ada", "Bruno", "Chloe", "Dev")
SEATS = len(NAMES)


class Table(Protocol):
    async def seat(self) -> None: ...

    async def move(self) -> None: ...


class PotGame:
    def __init__(self, url: str, number: int, seats: int = SEATS, game: str = "friends") -> None:
        self._news, self._game = asyncio.Event(), game
        # No two tables have the same names, or they would share what is rendered.
        self._names = [f"{name} {number}" for name in NAMES[:seats]]
        self.pages = [Page(Browser(url), self._news.set) for _ in self._names]

    async def seat(self) -> None:
        await asyncio.to_thread(self._fill_in_the_forms)
        await asyncio.gather(*(page.connect(self.path) for page in self.pages))
        await self._until(lambda: all(page.regions and not page.unanswered for page in self.pages))

    async def come_back(self) -> int:
        """Gives the most tries that any of its pages needed."""
        return max(await asyncio.gather(*(page.come_back(self.path) for page in self.pages)))

    async def move(self) -> None:
        for mover in self.pages:
            if command := mover.tap():
                return await self.make(mover, command)
        raise RunFailed(f"Nobody has a move at {self.path}.")

    async def make(self, mover: Page, command: Command) -> None:
        await mover.send(command)
        # The reply follows the mover's own update.
        await self._until(lambda: command not in mover.unanswered)
        version = mover.version
        await self._until(lambda: all(page.version >= version for page in self.pages))

    async def see_off(self, guest: Browser) -> None:
        had = max(page.version for page in self.pages)
        await asyncio.to_thread(guest.post, f"{self.path}/leave")
        await self._until(lambda: all(page.version > had for page in self.pages))

    async def hang_up(self) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))

    def _fill_in_the_forms(self) -> None:
        host, *guests = (page.browser for page in self.pages)
        host.get("/")
        self.path = host.post("/", name=self._names[0], go=self._game)
        for guest, name in zip(guests, self._names[1:], strict=True):
            guest.get(self.path)
            guest.post(f"{self.path}/join", name=name)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while True:
            for page in self.pages:
                if page.refusal or not page.connected:
                    raise RunFailed(f"At {self.path}: {page.refusal or 'a socket was closed.'}")
            if condition():
                return
            self._news.clear()
            await self._news.wait()


class FanOut:
    def __init__(self, url: str, number: int) -> None:
        self._url, self._path = url, f"/{number}"

    async def seat(self) -> None:
        self._sockets = [await open_socket(self._url, self._path) for _ in NAMES]

    async def move(self) -> None:
        await self._sockets[0].send('{"type":"Roll","round":1,"seat":1,"step":0}')
        for socket in self._sockets:
            await socket.recv(decode=False)
