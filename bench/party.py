"""What a move costs at a party of 10 and of 100, and what a phone receives in a round."""

import asyncio
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial

from bench import runs, servers
from bench.options import between
from bench.pages import PATIENCE, Browser, Command, Page
from bench.servers import RunFailed, Server

FEW, MANY = 10, 100
MOST_RATIO = 3


class BigScreen(Page):
    async def _add_entropy(self) -> None:
        """It has no seat, and so adds no random bytes."""


class Party:
    def __init__(self, server: Server, seats: int) -> None:
        self._news = [asyncio.Event() for _ in range(seats)]
        self.phones = [Page(Browser(server.url), news.set) for news in self._news]
        self._big_screen = BigScreen(Browser(server.url), lambda: None)
        self.path = "/"

    async def seat(self) -> None:
        await self.throw()
        for phone in self.phones[1:]:
            await self.open(phone)
            await self.sit_down(phone)

    async def start(self, rounds: int = 20) -> None:
        await self.send(self.phones[0], {"type": "SetOptions", "rounds": rounds, "clock": 90})
        await self.send(self.phones[0], {"type": "Start"})

    async def throw(self) -> None:
        host = self.phones[0]
        await asyncio.to_thread(host.browser.get, "/")
        self.path = await asyncio.to_thread(host.browser.post, "/", name="Host", go="party")
        await self._big_screen.connect(f"{self.path}/tv")
        await self.open(host)

    async def open(self, phone: Page) -> None:
        await asyncio.to_thread(phone.browser.get, self.path)
        await phone.connect(self.path)
        await self._until(phone, partial(_is_settled, phone))

    async def sit_down(self, phone: Page) -> None:
        name = f"Guest {self.phones.index(phone)}"
        await asyncio.to_thread(phone.browser.post, f"{self.path}/join", name=name)
        await self._until(phone, lambda: _is_settled(phone) and "action" in phone.regions)

    async def go_home(self) -> None:
        for page in (*self.phones, self._big_screen):
            await page.close()

    async def play_a_round(self, *, together: bool = False) -> int:
        """Gives the number of moves. Unless they come together, each has its own commit."""
        moves = 0
        while movers := [(phone, move) for phone in self.phones if (move := phone.tap())]:
            moves += len(movers)
            if together:
                await asyncio.gather(*(self.send(phone, move) for phone, move in movers))
            else:
                for phone, move in movers:
                    await self.send(phone, move)
        return moves

    async def until_all_can_roll(self) -> None:
        for phone in self.phones:
            await self._until(phone, partial(_can_roll, phone))

    def received(self) -> int:
        return sum(size * count for phone in self.phones for size, count in phone.sizes.items())

    async def send(self, phone: Page, command: Command) -> None:
        await phone.send(command)
        await self._until(phone, partial(_is_settled, phone))

    async def _until(self, phone: Page, condition: Callable[[], bool]) -> None:
        news = self._news[self.phones.index(phone)]
        while not (phone.refusal or condition()) and phone.connected:
            news.clear()
            await asyncio.wait_for(news.wait(), PATIENCE)
        if phone.refusal or not (phone.connected and self._big_screen.connected):
            raise RunFailed(phone.refusal or "A socket was closed.")


def _is_settled(phone: Page) -> bool:
    return bool(phone.regions) and not phone.unanswered


def _can_roll(phone: Page) -> bool:
    return "Roll 6 dice" in phone.regions["action"] and not phone.unanswered


async def _measure(server: Server, seats: int, rounds: int) -> tuple[float, float]:
    """Small parties take turns, so that an idle server's cost is spread over as many moves."""
    parties = [Party(server, seats) for _ in range(MANY // seats)]
    for party in parties:
        await party.seat()
        await party.start()

    async def a_round_each(*, together: bool) -> int:
        moves = [await party.play_a_round(together=together) for party in parties]
        for party in parties:
            await party.until_all_can_roll()
        return sum(moves)

    for party in parties:
        await party.until_all_can_roll()
    # This round warms the server. Any move that is refused fails the run.
    await a_round_each(together=True)
    cpu_ms, received = server.cpu_ms, sum(party.received() for party in parties)
    moves = sum([await a_round_each(together=False) for _ in range(rounds)])
    received = sum(party.received() for party in parties) - received
    return (server.cpu_ms - cpu_ms) / moves, received / MANY / rounds


def main() -> None:
    parser = ArgumentParser("python -m bench.party", description=__doc__)
    parser.add_argument("--rounds", type=between(1, 18), default=3, help="default: %(default)s")
    rounds, figures = parser.parse_args().rounds, []
    for seats in FEW, MANY:
        with runs.as_a_command(MANY), servers.midnight() as server, runs.watched(server):
            figures.append(asyncio.run(_measure(server, seats, rounds)))
        cpu_ms, received = figures[-1]
        sys.stdout.write(
            f"{seats:3} seats: {cpu_ms:.2f} ms a move, {received:,.0f} bytes a phone a round\n"
        )
    cpu, size = (many / few for few, many in zip(*figures, strict=True))
    sys.stdout.write(f"That is {cpu:.2f} times the CPU, and {size:.2f} times the bytes.\n")
    if max(cpu, size) > MOST_RATIO:
        sys.exit(f"Neither may be more than {MOST_RATIO}.")


if __name__ == "__main__":
    main()
