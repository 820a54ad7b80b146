"""A browser with no screen: it keeps cookies, posts forms and taps the buttons that it is sent."""

import json
import re
import ssl
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from http.cookies import SimpleCookie
from io import BytesIO
from queue import SimpleQueue
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile, is_zipfile

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

PATIENCE = 8


class Html(HTMLParser):
    """The words of some HTML, and its elements as (tag, attributes)."""

    def __init__(self, source):
        super().__init__()
        self.elements, self._words = [], []
        self.feed(source)
        self.close()
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem != "script":
            self._words.append(data)

    def values(self, attribute):
        return [found[attribute] for _, found in self.elements if attribute in found]

    def field(self, name):
        return next(found["value"] for _, found in self.elements if found.get("name") == name)


_parsed = lru_cache(maxsize=512)(Html)


def lines(source):
    return [Html(item).text for item in re.findall(r"<li\b.*?</li>", source, re.DOTALL)]


def _empty(regions, name):
    """A region that is replaced takes with it all those that it held places for."""
    for held in re.findall(r'<x-region id="([^"]+)"', regions.get(name, "")):
        _empty(regions, held)
        regions.pop(held, None)


@dataclass
class Response:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def source(self):
        """For a workbook, all the XML that is in it."""
        if not is_zipfile(file := BytesIO(self.body)):
            return self.body.decode()
        with ZipFile(file) as book:
            return "".join(book.read(part).decode() for part in book.namelist())

    @property
    def html(self):
        return Html(self.source)

    @property
    def text(self):
        return self.html.text

    @property
    def log(self):
        return lines(re.search(r'id="log".*?</ol>', self.source, re.DOTALL)[0])


@dataclass
class Browser:
    """`dataclasses.replace(browser, url=...)` is the same browser at another server."""

    url: str
    name: str
    cookies: dict = field(default_factory=dict)
    tabs: list = field(default_factory=list)

    @property
    def cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def request(self, method, path, body=None, headers=None):
        kind = HTTPSConnection if self.url.startswith("https") else HTTPConnection
        with closing(kind(urlsplit(self.url).netloc, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, self.cookie_header | (headers or {}))
            answer = connection.getresponse()
            response = Response(answer.status, answer.headers, answer.read())
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.update({name: it.value for name, it in SimpleCookie(header).items()})
        return response

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def form_headers(self):
        if "csrftoken" not in self.cookies:
            self.get("/")
        return {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": self.url,
            "X-CSRFToken": self.cookies["csrftoken"],
        }

    def post(self, path, **fields):
        return self.request("POST", path, urlencode(fields), self.form_headers())

    def listed(self):
        """The codes under Find a table."""
        links = self.get("/find/").html.values("href")
        return [link.removeprefix("/t/") for link in links if link.startswith("/t/")]

    def start_table(self, game="friends"):
        response = self.post("/", name=self.name, go=game)
        assert response.status == 302, response.text
        return self.open(response.headers["Location"].removeprefix("/t/"))

    def knock(self, code):
        """Sit down or ask to. Gives the reason if that is refused."""
        response = self.post(f"/t/{code}/join", name=self.name)
        assert response.status in (200, 302), response.text
        return response.text or None

    def join(self, code):
        assert self.knock(code) is None
        return self.open(code)

    def open(self, code):
        self.tabs.append(tab := Tab(self, code))
        return tab

    def socket(self, path, origin):
        address = self.url.replace("http", "ws") + path
        return connect(
            address,
            origin=origin,
            additional_headers=self.cookie_header,
            ssl=_older_tls() if address.startswith("wss") else None,
            proxy=None,
            open_timeout=PATIENCE,
        )


def _older_tls():
    """TLS 1.3 sends tickets after its handshake, which one thread would read as another writes."""
    context = ssl.create_default_context()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


class Tab:
    """A table's page. A thread reads its socket and answers heartbeats, as the scripts do."""

    def __init__(self, browser, code):
        self.browser, self.code = browser, code
        self.page = browser.get(f"/t/{code}")
        assert self.page.status == 200, self.page.text
        self.version, self.log = int(*self.page.html.values("data-version")), self.page.log
        self.messages, self._news, self._awake = [], threading.Condition(), threading.Event()
        self.connect()

    def connect(self):
        self.regions, self.connected, self._replies = {}, True, SimpleQueue()
        path = f"/t/{self.code}/socket?version={self.version}"
        self._closing = ExitStack()
        self.socket = self._closing.enter_context(self.browser.socket(path, self.browser.url))
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.wake()
        self.until(lambda: self.regions)

    def reconnects(self):
        """Try once, as a page does while its server may be down."""
        self.close()
        try:
            self.connect()
        except (OSError, WebSocketException, AssertionError):
            return False
        return True

    def close(self):
        self.wake()
        self._closing.close()
        self._reader.join()

    def freeze(self):
        """Stop reading, and leave the socket open, as a locked phone does."""
        self._awake.clear()

    def wake(self):
        self._awake.set()

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self.socket:
                self._awake.wait()
                with self._news, suppress(ConnectionClosed):
                    self._news.notify_all()
                    self._take(json.loads(text))
        with self._news:
            self.connected = False
            self._replies.put(ConnectionError("the socket closed before its reply"))
            self._news.notify_all()

    def _take(self, message):
        self.messages.append(message)
        match message["type"]:
            case "Changed":
                regions = dict(self.regions)
                for name, _, source in message["regions"]:
                    _empty(regions, name)
                    regions[name] = source
                self.regions = regions
                self.version, self.log = message["version"], self.log + lines(message["log"])
                if message.get("replies"):
                    self._replies.put(None)
            case "Heartbeat" if message["token"]:
                self.socket.send(json.dumps({"type": "Echo", "token": message["token"]}))
            case "Reply":
                self._replies.put(message["refused"])

    # Looking

    @property
    def html(self):
        return _parsed(" ".join(self.regions.values()))

    @property
    def unchanging(self):
        """While this is held, no message is taken."""
        return self._news

    @property
    def dice(self):
        """The player's own roll."""
        return [int(face) for face in self.html.values("data-face")]

    def offers(self, *kinds):
        """The first command of one of these kinds that a button or form carries, if any."""
        commands = map(json.loads, self.html.values("data-command"))
        return next((command for command in commands if command["type"] in kinds), None)

    def until(self, condition):
        with self._news:
            self._news.wait_for(lambda: condition() or not self.connected, PATIENCE)
            assert condition(), f"{self.browser.name} has {self.html.text!r} and {self.log}"

    def sees(self, words):
        """Wait, asking for nothing, until these words are on the screen or in the log."""
        self.until(lambda: any(words in text for text in (self.html.text, *self.log)))

    def catch_up(self):
        """Replies come in order, so the refusal of an empty message follows the Ping's answer."""
        self.socket.send(json.dumps({"type": "Ping"}))
        assert self.send("")
        return self

    # Acting

    def send(self, message):
        """Send a command, or any text or bytes. Gives the reason if it is refused."""
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        reply = self._replies.get(timeout=PATIENCE)
        if isinstance(reply, ConnectionError):
            raise reply
        return reply

    def command(self, kind, **fields):
        offered = self.catch_up().offers(kind)
        assert offered, f"{self.browser.name} has no {kind} in {self.html.text!r}"
        return offered | fields

    def tap(self, kind, **fields):
        refusal = self.send(self.command(kind, **fields))
        assert refusal is None, refusal

    def leave(self):
        assert self.browser.post(f"/t/{self.code}/leave").status == 302
