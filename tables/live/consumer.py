"""One page's socket: commands in, and whatever changed on its screen out."""

import asyncio
import logging
import secrets
import time
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tables import limits, metrics
from tables.identity import player_id
from tables.live import audience, messages, path, presence, store, turnstile
from tables.live.database import OUTAGE, in_database
from tables.live.lookup import NoSuchTable
from tables.live.relay import RELAY
from tables.live.store import Update
from tables.live.viewer import Viewer
from tables.models import Table
from tables.modes import MODES
from tables.rules.seating.commands import React
from tables.rules.values import Refused, Seconds, Tagged
from tables.screens.invitation import Address

NO_SUCH_TABLE = 4404
NOT_READING = 4408
TOO_MUCH = 4429
BROKEN = 4500
# An Echo costs more than the heartbeat that asks for it, so only one in three asks.
ECHO_EVERY = 3
# That leaves nine seconds to answer, by when a page that hears nothing has given up itself.
MISSED_HEARTBEATS = ECHO_EVERY + 2
# News this recent shows a page that its socket is alive, as well as a heartbeat would.
NEWS_LASTS: Seconds = 2.5

# This process's sockets, by the id of their Connection.
OPEN: dict[int, "TableConsumer"] = {}

logger = logging.getLogger(__name__)
metrics.SOCKETS.set_function(lambda: len(OPEN))


class TableConsumer(AsyncWebsocketConsumer):
    connection: int | None = None
    game: str | None = None
    # The heartbeat's token, and what has been sent since the browser last proved that it reads.
    token: str | None = None
    unanswered = 0
    unread = 0
    news_at = -NEWS_LASTS

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        route = scope["url_route"]["kwargs"]
        self.code: str = route["code"]
        address = Address.of(self.code, dict(scope["headers"])[b"origin"].decode("latin-1"))
        player = None if route.get("tv") else player_id(scope["cookies"])
        self.viewer = Viewer(player, address, _version(scope["query_string"]))
        self.drawing = asyncio.Lock()
        self.pace = limits.Pace("messages_a_second")
        self.reactions = limits.Pace("reactions_a_second")
        self.most_unread = settings.LIMITS["unread_kilobytes"] * 1024
        self.scope, self.base_send = scope, send
        try:
            # Channels' own loop starts a task and visits the database thread for every message, to
            # serve a channel layer. A page hears from the audience, so no socket needs Redis.
            while message := await receive():
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            audience.leave(self.code, self._hear)

    async def connect(self) -> None:
        await self.accept()
        try:
            async with turnstile.in_turn(lambda: self.send(messages.write(messages.Queued()))):
                await self._arrive()
        except turnstile.Crowded:
            await self._hang_up(TOO_MUCH)
        except NoSuchTable:
            await self._hang_up(NO_SUCH_TABLE)
        except Refused as refusal:
            await self.send(messages.write(messages.TurnedAway(str(refusal))))
            await self._hang_up(TOO_MUCH)
        except Exception:
            logger.exception("Table %s cannot be shown.", self.code)
            await self._hang_up(BROKEN)

    async def _arrive(self) -> None:
        visitor = (self.code, self.viewer.player, limits.network())
        self.connection = await in_database(presence.arrive, *visitor)
        audience.join(self.code, self._hear)
        await RELAY.follow(self.code)
        await path.commit(presence.take_attendance, self.code)
        # Whatever is committed during this read waits to be shown after it. The page is set right
        # whatever version it claims, since a backup may have been restored.
        async with self.drawing:
            update = await self._read()
            self.game, self.now = update.game, update.now
            OPEN[self.connection] = self
            await self._draw(update, asked=True)

    async def disconnect(self, code: int) -> None:
        connection, self.connection, self.game = self.connection, None, None
        if connection is None:
            return
        OPEN.pop(connection, None)
        audience.leave(self.code, self._hear)
        try:
            await in_database(presence.depart, connection)
            await path.commit(presence.take_attendance, self.code)
        except Table.DoesNotExist:
            pass  # It was pruned while this page was open.
        except Exception:
            logger.exception("Table %s missed a departure.", self.code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.game is None:
            return
        try:
            await self._obey(self.game, text_data)
        except Refused as refusal:
            metrics.REFUSALS.inc()
            await self._send(messages.Reply(str(refusal)))
            if self.pace.flooded:
                await self._hang_up(TOO_MUCH)
        except OUTAGE:
            logger.exception("Table %s could not save a command.", self.code)
            await self._send(
                messages.Reply("Moves cannot be saved just now. Try again in a moment.")
            )
        except Exception:
            logger.exception("Table %s failed a command.", self.code)
            await self._send(messages.Reply("Something went wrong on our side. Try again."))

    async def _obey(self, game: str, text: str | None) -> None:
        self.pace.keep()
        match messages.read_command(game, text):
            case messages.Echo(token=token):
                if token == self.token:
                    self.token, self.unanswered, self.unread = None, 0, 0
            case messages.Ping():
                await self._send_changes(await self._read())
            case _ if self.viewer.player is None:
                raise Refused("The big screen only watches.")
            case command:
                if isinstance(command, React):
                    self.reactions.keep()
                await path.play(self.code, command, self.viewer.player)
                await self._send(messages.Reply())

    async def heartbeat(self, version: int | None, now: Seconds) -> None:
        """`version` is the table's in the database, or None if this connection has expired."""
        if version is None or self.unanswered >= MISSED_HEARTBEATS:
            await self._hang_up(NOT_READING)
            return
        if version > self.viewer.version:
            await self._send_changes(await self._read())
        self.unanswered, self.now = self.unanswered + 1, now
        if self.unanswered >= ECHO_EVERY:
            self.token = self.token or secrets.token_hex(4)
        if self.token or time.monotonic() > self.news_at + NEWS_LASTS:
            await self._send(messages.Heartbeat(self.viewer.version, now, self.token or ""))

    async def _hear(self, update: Update) -> None:
        """Never raises, because it runs in the task of whoever made the move."""
        try:
            async with self.drawing:
                if self.game is not None and update.version > self.viewer.version:
                    missed_one = update.version > self.viewer.version + 1
                    await self._draw(await self._read() if missed_one else update)
        except Exception:
            logger.exception("Table %s has a page that is behind.", self.code)

    async def _read(self) -> Update:
        return await in_database(store.read, self.code, self.viewer.version)

    async def _send_changes(self, update: Update) -> None:
        async with self.drawing:
            # A newer update may have been shown while this one was being read.
            if update.version >= self.viewer.version:
                await self._draw(update, asked=True)

    async def _draw(self, update: Update, *, asked: bool = False) -> None:
        """A page that has not asked is sent nothing if there is no news, as after a Stir."""
        try:
            see, thinks = self.viewer.see, MODES[update.game].thinks
            news = await asyncio.to_thread(see, update) if thinks else see(update)
            changed = messages.changed(update, news)
        except Exception:
            # The viewer no longer knows what the page has, and only a new socket can find out.
            logger.exception("Table %s cannot be drawn.", self.code)
            await self._hang_up(BROKEN)
        else:
            self.now = update.now
            if news and not asked:
                self.news_at = time.monotonic()
            if news or asked:
                await self._send(changed)

    async def _send(self, message: Tagged) -> None:
        if self.game is None:
            return
        text = messages.write(message)
        self.unread += len(text)
        # Daphne would queue without end for a browser that does not read.
        if self.unread > self.most_unread:
            metrics.LIMITS_REACHED.labels("unread_kilobytes").inc()
            await self._hang_up(NOT_READING)
        else:
            await self.send(text)

    async def _hang_up(self, code: int) -> None:
        await self.close(code)
        # Shielded, because the close ends this socket's tasks and the departure must outlive them.
        await asyncio.shield(self.disconnect(code))


def _version(query: bytes) -> int:
    """The version that the page says it has, so that its log misses and repeats nothing."""
    (text, *_) = parse_qs(query.decode("latin-1")).get("version", [""])
    return int(text) if text.isdecimal() and len(text) < 10 else 0
