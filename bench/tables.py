"""Tables of four, at Midnight and at the floor. A move is over when all four seats have it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from bench.pages import PATIENCE, Browser, Command, Page, open_socket

NAMES = ("Ada", "Bruno", "Chloe", "Dev")
SEATS = len(NAMES)
# Time enough for an update that is on its way, which may give somebody a move.
_NEXT_UPDATE = 1


class Table(Protocol):
    # What has gone wrong at it, and how often.
    setbacks: Counter[str]

    async def seat(self) -> None: ...

    async def move(self) -> bool:
        """Gives whether a move was made."""


class PotGame:
    def __init__(
        self,
        url: str,
        number: int,
        seats: int = SEATS,
        game: str = "friends",
        languages: Sequence[str] = (),
    ) -> None:
        self._news, self._game, self.setbacks = asyncio.Event(), game, Counter[str]()
        # No two tables have the same names, or they would share what is rendered.
        self._names = [f"{name} {number}" for name in NAMES[:seats]]
        read = iter(languages)
        self.pages = [Page(Browser(url, next(read, None)), self._news.set) for _ in self._names]
        self.path = ""

    async def seat(self) -> None:
        """Raises FormRefused, after which it can be called again."""
        await asyncio.to_thread(self._fill_in_the_forms)
        await asyncio.gather(*(page.connect(self.path) for page in self.pages))
        await self.settle()

    async def settle(self) -> None:
        await self._until(lambda: all(page.regions and not page.unanswered for page in self.pages))

    async def come_back(self) -> int:
        """Reconnects its pages, and gives the most tries that any needed."""
        return max(await asyncio.gather(*(page.come_back(self.path) for page in self.pages)))

    async def move(self) -> bool:
        for mover in self.pages:
            if command := mover.tap():
                return await self.make(mover, command)
        self.setbacks["Nobody had a move."] += 1
        await asyncio.sleep(_NEXT_UPDATE)
        return False

    async def make(self, mover: Page, command: Command) -> bool:
        had = self.setbacks.total()
        await mover.send(command)
        # The mover's own update never comes later than the reply.
        await self._until(lambda: command not in mover.unanswered)
        version = mover.version
        await self._until(lambda: all(page.version >= version for page in self.pages))
        return self.setbacks.total() == had

    async def see_off(self, guest: Browser) -> None:
        had = max(page.version for page in self.pages)
        await asyncio.to_thread(guest.post, f"{self.path}/leave")
        await self._until(lambda: all(page.version > had for page in self.pages))

    async def hang_up(self) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))

    def _fill_in_the_forms(self) -> None:
        host, *guests = (page.browser for page in self.pages)
        host.get("/")
        self.path = self.path or host.post("/", name=self._names[0], go=self._game)
        for guest, name in zip(guests, self._names[1:], strict=True):
            guest.get(self.path)
            guest.post(f"{self.path}/join", name=name)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while True:
            for page in self.pages:
                if page.refusal:
                    self.setbacks[page.refusal] += 1
                    page.refusal = None
                if not page.connected:
                    self.setbacks["A socket was closed."] += 1
                    await asyncio.wait_for(page.come_back(self.path), PATIENCE)
            if condition():
                return
            self._news.clear()
            await self._news.wait()


class FanOut:
    def __init__(self, url: str, number: int) -> None:
        self._url, self._path = url, f"/{number}"
        self.setbacks = Counter[str]()

    async def seat(self) -> None:
        self._sockets = [await open_socket(self._url, self._path) for _ in NAMES]

    async def move(self) -> bool:
        await self._sockets[0].send('{"type":"Roll","round":1,"seat":1,"step":0}')
        for socket in self._sockets:
            await socket.recv(decode=False)
        return True
