"""One page's socket: commands in, and whatever changed on its screen out."""

import asyncio
import logging
import secrets
from typing import Any
from urllib.parse import parse_qs

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from tables.identity import player_id
from tables.live import messages, path, presence, store
from tables.live.database import in_database
from tables.live.store import Update
from tables.live.viewer import Viewer
from tables.models import Table
from tables.modes import MODES
from tables.rules.values import Refused, Seconds, Tagged
from tables.screens.invitation import Address

NO_SUCH_TABLE = 4404
NOT_READING = 4408
BROKEN = 4500
MISSED_HEARTBEATS = 4

# This process's sockets, by the id of their Connection.
OPEN: dict[int, "TableConsumer"] = {}

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    connection: int | None = None
    game: str | None = None
    token = ""
    unanswered = 0

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first waits its turn on the database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        self.code: str = route["code"]
        address = Address.of(self.code, dict(scope["headers"])[b"origin"].decode("latin-1"))
        player = None if route.get("tv") else player_id(scope["cookies"])
        self.viewer = Viewer(player, address, _version(scope["query_string"]))
        self.drawing = asyncio.Lock()
        await self.accept()
        try:
            await self._arrive()
        except Table.DoesNotExist:
            await self._hang_up(NO_SUCH_TABLE)
        except Exception:
            logger.exception("Table %s cannot be shown.", self.code)
            await self._hang_up(BROKEN)

    async def _arrive(self) -> None:
        self.connection = await in_database(presence.arrive, self.code, self.viewer.player)
        await self.channel_layer.group_add(path.group(self.code), self.channel_name)
        await path.commit(presence.take_attendance, self.code)
        update = await in_database(store.read, self.code, self.viewer.version)
        self.game = update.game
        OPEN[self.connection] = self
        await self._send_changes(update)

    async def disconnect(self, code: int) -> None:
        connection, self.connection, self.game = self.connection, None, None
        if connection is None:
            return
        OPEN.pop(connection, None)
        try:
            await in_database(presence.depart, connection)
            await path.commit(presence.take_attendance, self.code)
            await self.channel_layer.group_discard(path.group(self.code), self.channel_name)
        except Exception:
            logger.exception("Table %s missed a departure.", self.code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.game is None:
            return
        try:
            await self._obey(self.game, text_data)
        except Refused as refusal:
            await self._send(messages.Reply(str(refusal)))
        except Exception:
            logger.exception("Table %s failed a command.", self.code)
            await self._send(messages.Reply("Something went wrong on our side. Try again."))

    async def _obey(self, game: str, text: str | None) -> None:
        match messages.read_command(game, text):
            case messages.Echo(token=token):
                if token == self.token:
                    self.unanswered = 0
            case messages.Ping():
                await self._send_changes(await self._read())
            case _ if self.viewer.player is None:
                raise Refused("The big screen only watches.")
            case command:
                if update := await path.play(self.code, command, self.viewer.player):
                    await self._show(update)
                await self._send(messages.Reply())

    async def table_updated(self, message: dict[str, Any]) -> None:
        await self._show(msgspec.json.decode(message["update"], type=Update))

    async def heartbeat(self, version: int | None, now: Seconds) -> None:
        """`version` is the table's in the database, or None if this connection has expired."""
        if version is None or self.unanswered >= MISSED_HEARTBEATS:
            # Nothing else stops updates from piling up for a browser that does not read them.
            await self._hang_up(NOT_READING)
            return
        if version > self.viewer.version:
            await self._send_changes(await self._read())
        if not self.unanswered:
            self.token = secrets.token_hex(4)
        self.unanswered += 1
        await self._send(messages.Heartbeat(self.viewer.version, now, self.token))

    async def _show(self, update: Update) -> None:
        if self.game is None or update.version <= self.viewer.version:
            return
        missed_one = update.version > self.viewer.version + 1
        await self._send_changes(await self._read() if missed_one else update)

    async def _read(self) -> Update:
        return await in_database(store.read, self.code, self.viewer.version)

    async def _send_changes(self, update: Update) -> None:
        async with self.drawing:
            await self._draw(update)

    async def _draw(self, update: Update) -> None:
        # A newer update may have been shown while this one was being read. A page that has only
        # just connected is set right whatever it claims, since a backup may have been restored.
        if self.viewer.showing and update.version < self.viewer.version:
            return
        try:
            see, thinks = self.viewer.see, MODES[update.game].thinks
            news = await asyncio.to_thread(see, update) if thinks else see(update)
            changed = messages.changed(update, news)
        except Exception:
            # The viewer no longer knows what the page has, and only a new socket can find out.
            logger.exception("Table %s cannot be drawn.", self.code)
            await self._hang_up(BROKEN)
        else:
            await self._send(changed)

    async def _send(self, message: Tagged) -> None:
        if self.game is not None:
            await self.send(messages.write(message))

    async def _hang_up(self, code: int) -> None:
        await self.close(code)
        await self.disconnect(code)


def _version(query: bytes) -> int:
    """The version that the page says it has, so that its log misses and repeats nothing."""
    (text, *_) = parse_qs(query.decode("latin-1")).get("version", [""])
    return int(text) if text.isdecimal() and len(text) < 10 else 0
