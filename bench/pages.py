"""A player's browser, doing what the real page and its scripts do but drawing nothing."""

import asyncio
import html
import json
import random
import re
import secrets
from collections import Counter, deque
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import count
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgspec
from websockets import ConnectionClosed, Origin, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from bench.servers import RunFailed

PATIENCE = 120
SILENCE, RETRIES = 8, (0, 0.3, 1, 2)
QUALIFIERS = {1, 4}

Command = dict[str, Any]

_COMMAND = re.compile(r'data-command="([^"]+)"')
_FACE = re.compile(r'data-face="(\d)"')
_PROMISED = re.compile(r'data-round="(\d+)"')


class FormRefused(RunFailed):
    """A form came back with a refusal, or with the page that says that the site is busy."""


async def open_socket(url: str, path: str, cookies: str = "") -> ClientConnection:
    return await connect(
        url.replace("http", "ws") + path,
        origin=Origin(url),
        additional_headers={"Cookie": cookies},
        compression=None,
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )


class Browser:
    def __init__(self, url: str, language: str | None = None) -> None:
        self.url, self._jar = url, SimpleCookie()
        if language:
            self._jar["midnight_language"] = language

    @property
    def cookies(self) -> str:
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self._jar.items())

    def get(self, path: str) -> bytes:
        return self._request("GET", path, None, {}, expected=200)[1]

    def post(self, path: str, **fields: str) -> str:
        """Gives the path that the form leads to."""
        form = urlencode(fields | {"csrfmiddlewaretoken": self._jar["csrftoken"].value})
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.url}
        return self._request("POST", path, form, headers, expected=302)[0]

    def _request(
        self, method: str, path: str, body: str | None, headers: dict[str, str], expected: int
    ) -> tuple[str, bytes]:
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers | {"Cookie": self.cookies})
            answer = connection.getresponse()
            page = answer.read()
        if answer.status != expected:
            kind = FormRefused if answer.status in (200, 503) else RunFailed
            raise kind(f"{method} {path} was answered with {answer.status}.")
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self._jar.load(cookie)
        return answer.headers.get("Location", ""), page


class Page:
    """`on_news` is called whenever the server has said something, or has hung up."""

    def __init__(self, browser: Browser, on_news: Callable[[], None]) -> None:
        self.browser, self._on_news = browser, on_news
        self.version, self.round, self.connected, self.timed_out = 0, -1, False, False
        self.regions: dict[str, str] = {}
        self.sizes: Counter[int] = Counter()
        self.unanswered: deque[Command] = deque()
        self.refusal: str | None = None
        self._needed = set(QUALIFIERS)
        self._heard = asyncio.Event()

    async def connect(self, path: str) -> None:
        path = f"{path}/socket?version={self.version}"
        self._socket = await open_socket(self.browser.url, path, self.browser.cookies)
        self.regions, self.unanswered, self.connected = {}, deque(), True
        self._reading = asyncio.create_task(self._read())

    async def come_back(self, path: str) -> int:
        """Knock until the server answers, as socket.js does, and give the number of tries."""
        for tries in count(1):
            self._reading.cancel()
            self._socket.transport.abort()
            await asyncio.sleep(RETRIES[min(tries, len(RETRIES)) - 1] * random.uniform(0.75, 1.25))
            with suppress(OSError, WebSocketException):
                async with asyncio.timeout(SILENCE):
                    await self.connect(path)
                while self.connected and not self.regions:
                    self._heard.clear()
                    await asyncio.wait_for(self._heard.wait(), SILENCE)
                if self.connected:
                    break
        return tries

    async def close(self) -> None:
        await self._socket.close()

    async def send(self, command: Command) -> None:
        self.unanswered.append(command)
        with suppress(ConnectionClosed):  # `_read` reports it.
            await self._socket.send(msgspec.json.encode(command), text=True)

    def tap(self) -> Command | None:
        """The main button, if pressing it moves the game on."""
        button = _COMMAND.search(self.regions.get("action", ""))
        command: Command = json.loads(html.unescape(button[1])) if button else {}
        match command:
            case {"type": "Keep"}:
                return command | {"faces": self._pick()}
            case {"type": "Roll"}:
                self._needed = set(QUALIFIERS)
                return command
            case {"type": "Start" | "ComeBack"} | {"type": "Ready", "ready": True}:
                return command
        return None

    def _pick(self) -> list[int]:
        """As a beginner does: the qualifiers, then sixes once it has both, or else the best die."""
        roll = [int(face) for face in _FACE.findall(self.regions["dice"])]
        keep = [face for face in self._needed if face in roll]
        self._needed -= set(keep)
        return keep + [face for face in roll if face == 6 and not self._needed] or [max(roll)]

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._take(await self._socket.recv(decode=False))
                self._tell()
        self.connected = False
        self._tell()

    def _tell(self) -> None:
        self._heard.set()
        self._on_news()

    async def _take(self, text: bytes) -> None:
        message = msgspec.json.decode(text)
        match message["type"]:
            case "Changed":
                self.sizes[len(text)] += 1
                self.version = message["version"]
                if any(name == "layout" for name, _, _ in message["regions"]):
                    self.regions.pop("action", None)  # A new layout may have no main button.
                self.regions.update((name, source) for name, _, source in message["regions"])
                self.timed_out |= "out of time" in message["log"]
                if message.get("replies"):
                    self.unanswered.popleft()
                await self._add_entropy()
            case "Heartbeat" if message["token"]:
                await self._socket.send(json.dumps({"type": "Echo", "token": message["token"]}))
            case "Reply":
                command = self.unanswered.popleft()
                if message["refused"]:
                    self.refusal = f"{command['type']} was refused: {message['refused']}"
            case "TurnedAway":
                self.refusal = message["reason"]

    async def _add_entropy(self) -> None:
        promised = _PROMISED.search(self.regions["promise"])
        if promised and int(promised[1]) != self.round + 1:
            self.round = int(promised[1]) - 1
            entropy = secrets.token_hex(16)
            await self.send({"type": "AddEntropy", "round": self.round + 1, "entropy": entropy})
