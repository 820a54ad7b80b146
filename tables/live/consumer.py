"""One page's WebSocket: it receives commands, and sends the regions that changed."""

import asyncio
import logging
import secrets
import time
from functools import partial
from typing import Any, cast

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict

from tables import metrics
from tables.circuit_breaker import CircuitBreaker
from tables.language.current import current_language, speaking
from tables.language.current import gettext as _
from tables.live import (
    background,
    connect_queue,
    database,
    dispatch,
    messages,
    presence,
    site_notice,
    subscribers,
)
from tables.live.arrival import Arrival
from tables.live.database import OUTAGE, in_database
from tables.live.lookup import NoSuchTable
from tables.live.relay import RELAY
from tables.live.subscribers import SignOut
from tables.live.viewer import Viewer
from tables.models import Table
from tables.modes import MODES
from tables.players import admission, limits
from tables.players.cookies import device_id
from tables.players.devices import SignedOut
from tables.rules.seating.commands import React
from tables.rules.values import Command, PlayerId, Refused, Seconds, Tagged
from tables.screens import release
from tables.screens.invitation import Address
from tables.storage import store
from tables.storage.attempts import MAYBE_SAVED, NOT_SAVED, OutcomeUnknown, Stalled
from tables.storage.codec import LaterFormat
from tables.storage.store import Update

SIGNED_OUT = 4401
NO_SUCH_TABLE = 4404
NOT_READING = 4408
TOO_MUCH = 4429
BROKEN = 4500
# Reading an Echo costs more than sending a heartbeat, so only every third heartbeat asks for one.
ECHO_EVERY = 3
# This gives a page nine seconds to answer. One that receives nothing reconnects before then.
MISSED_HEARTBEATS = ECHO_EVERY + 2
# A page that was sent an update this recently needs no heartbeat to know its socket is alive.
NEWS_LASTS: Seconds = 2.5
# A heartbeat's database timeout. It is short, since a page gives up after 8 seconds of silence.
HEARTBEAT_PATIENCE: Seconds = 1.5

# This process's sockets, by the id of their Connection.
OPEN: dict[int, "TableConsumer"] = {}

logger = logging.getLogger(__name__)
metrics.SOCKETS.set_function(lambda: len(OPEN))


class TableConsumer(AsyncWebsocketConsumer):
    base_send: Any
    connection: int | None = None
    game: str | None = None
    showing = True
    # The token awaiting an Echo, and the heartbeats and characters sent since the last Echo.
    token: str | None = None
    unanswered = 0
    unread = 0
    news_at = -NEWS_LASTS
    # The task whose command has not been answered. What that task draws is the command's result.
    replier: asyncio.Task[Any] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        route, handshake = scope["url_route"]["kwargs"], scope["head"]
        self.code: str = route["code"]
        address = Address.of(self.code, handshake.headers["Origin"])
        query = QueryDict(scope["query_string"])
        self.device = None if route.get("tv") else device_id(handshake.COOKIES)
        version, has_key = _version(query.get("version", "")), address.opens_with(route.get("key"))
        self.viewer = Viewer(None, address, version, has_key=has_key)
        self.is_outdated = query.get("release") != release.current()
        self.drawing = asyncio.Lock()
        self.message_rate = limits.TokenBucket("messages_a_second")
        self.reaction_rate = limits.TokenBucket("reactions_a_second")
        # After one command stalls, those queued behind it fail at once instead of each timing out.
        self.stalls = CircuitBreaker(Stalled)
        self.most_unread = settings.LIMITS["unread_kilobytes"] * 1024
        self.scope, self.base_send, self.language = scope, send, current_language()
        try:
            # This replaces Channels' loop, which starts a task and uses the database thread for
            # every message to serve a channel layer. Updates use `subscribers`, so no socket needs
            # Redis.
            while message := await receive():
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            subscribers.leave(self.code, self._hear)

    async def connect(self) -> None:
        await self.accept()
        try:
            async with connect_queue.in_turn(lambda: self.send(messages.write(messages.Queued()))):
                await self._register()
        except connect_queue.Crowded:
            await self._close_and_disconnect(TOO_MUCH)
        except NoSuchTable:
            await self._close_and_disconnect(NO_SUCH_TABLE)
        except SignedOut:
            await self._close_and_disconnect(SIGNED_OUT)
        except Refused as refusal:
            await self.send(messages.write(messages.TurnedAway(str(refusal))))
            await self._close_and_disconnect(TOO_MUCH)
        except Exception:
            logger.exception("Table %s cannot be shown.", self.code)
            await self._close_and_disconnect(BROKEN)

    async def _register(self) -> None:
        arrival = Arrival(self.code, self.device)
        await arrival.commit(limits.network())
        self.viewer.player, self.connection = arrival.player, arrival.connection
        subscribers.join(self.code, self._hear)
        if not RELAY.follows(self.code):
            self.following = asyncio.create_task(self._follow())
        # The lock makes updates that commit during this read wait until it is drawn. The page is
        # redrawn whatever version it claims, since a backup may have been restored.
        async with self.drawing:
            update = await in_database(arrival.read, self.viewer.version)
            self.game, self.now = update.game, update.now
            OPEN[cast(int, self.connection)] = self
            await self._draw(update, asked=True, first=True)

    async def _follow(self) -> None:
        """Subscribes to the table in Redis, then sends the page any updates missed meanwhile."""
        await RELAY.follow(self.code)
        try:
            async with self.drawing:
                if self.game is not None:
                    await self._draw(await self._read())
        except Exception:
            logger.exception("Table %s has a page that is behind.", self.code)

    async def disconnect(self, code: int) -> None:
        connection, self.connection, self.game = self.connection, None, None
        if connection is None:
            return
        OPEN.pop(connection, None)
        subscribers.leave(self.code, self._hear)
        try:
            await dispatch.play(self.code, partial(presence.attendance_without, connection), None)
        except (Table.DoesNotExist, LaterFormat):
            pass  # The table was pruned while this page was open, or a later release saved it.
        except Exception:
            logger.exception("Table %s missed a departure.", self.code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.game is None:
            return
        try:
            await self._route(self.game, text_data)
        except Refused as refusal:
            metrics.REFUSALS.inc()
            await self._send(messages.Reply(str(refusal)))
            if self.message_rate.flooded:
                await self._close_and_disconnect(TOO_MUCH)
        except OUTAGE as error:
            logger.exception("Table %s could not save a command.", self.code)
            unknown = isinstance(error, OutcomeUnknown)
            await self._send(messages.Reply(_(MAYBE_SAVED if unknown else NOT_SAVED)))
        except Exception:
            logger.exception("Table %s failed a command.", self.code)
            await self._send(messages.Reply(_("Something went wrong on our side. Try again.")))

    async def _route(self, game: str, text: str | None) -> None:
        self.message_rate.take()
        match messages.read_command(game, text):
            case messages.Echo(token=token):
                if token == self.token:
                    self.token, self.unanswered, self.unread = None, 0, 0
            case messages.Ping():
                await self._answer_ping()
            case messages.Showing(on=on):
                await self._note_showing(on)
            case _ if self.viewer.player is None:
                raise Refused("The big screen only watches.")
            case command:
                if isinstance(command, React):
                    self.reaction_rate.take()
                await self._play(command, self.viewer.player)

    async def _play(self, command: Command, player: PlayerId) -> None:
        self.replier = asyncio.current_task()
        try:
            with self.stalls:
                await dispatch.play(self.code, command, player)
            if self.replier:
                await self._send(messages.Reply())
        finally:
            self.replier = None

    async def _note_showing(self, on: bool) -> None:
        """It gets no Reply, which the page would take for the answer to its next command."""
        if self.viewer.player is None or self.connection is None or on == self.showing:
            return
        try:
            with self.stalls:
                await in_database(presence.set_showing, self.connection, on)
            self.showing = on
        except OUTAGE:
            logger.exception("Table %s could not note a hidden page.", self.code)

    async def _answer_ping(self) -> None:
        try:
            with self.stalls:
                await self._send_changes(await self._read())
        except OUTAGE:
            # Not a Reply, which the page would take for the answer to its next command.
            logger.exception("Table %s could not be read.", self.code)
            await self._send_heartbeat("")

    def is_settled(self, version: int | None) -> bool:
        """Whether this socket's heartbeat can be sent without using the database."""
        return version is not None and not (self._is_unresponsive() or self._may_be_behind(version))

    def _is_unresponsive(self) -> bool:
        return self.unanswered >= MISSED_HEARTBEATS

    def _may_be_behind(self, version: int) -> bool:
        # Help is withheld because of another table, so it can resume with no new version here.
        seen = self.viewer.seen
        return version > self.viewer.version or bool(seen and seen.help_withheld)

    async def heartbeat(self, version: int | None, now: Seconds) -> None:
        """`version` is the table's in the database, or None if this connection has expired."""
        if version is None or self._is_unresponsive():
            await self._close_and_disconnect(NOT_READING)
            return
        if self._may_be_behind(version):
            try:
                with database.until(time.monotonic() + HEARTBEAT_PATIENCE):
                    await self._send_changes(await self._read())
            except OUTAGE:
                logger.exception("Table %s could not be read.", self.code)
        self.unanswered, self.now = self.unanswered + 1, now
        if self.unanswered >= ECHO_EVERY:
            self.token = self.token or secrets.token_hex(4)
        if self.token or time.monotonic() > self.news_at + NEWS_LASTS:
            await self._send_heartbeat(self.token or "")

    async def _send_heartbeat(self, token: str) -> None:
        await self._send(
            messages.Heartbeat(self.viewer.version, self.now, token, site_notice.current())
        )

    async def _hear(self, update: Update | SignOut) -> None:
        """Never raises, because it runs in the task of whoever made the move."""
        try:
            if isinstance(update, SignOut):
                # A socket that is still connecting is closed by its first heartbeat instead.
                if self.device in update.devices and self.game is not None:
                    await self._close_and_disconnect(SIGNED_OUT)
                return
            if not self.drawing.locked() and self.viewer.skip(update):
                return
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

    async def _draw(self, update: Update, *, asked: bool = False, first: bool = False) -> None:
        """Sends the page its changes. If there are none, it sends a message only when `asked`."""
        if visitor := self.viewer.new_visitor(update):
            self.viewer.invited = bool(await in_database(admission.venue_of, self.code, visitor))
        try:
            # This may be the task of another player, who has just moved.
            with speaking(self.language):
                if MODES[update.game].draws_on_thread:
                    with background.fast_thread_switching():
                        news = await sync_to_async(self.viewer.see, thread_sensitive=False)(update)
                else:
                    news = self.viewer.see(update)
                changed = messages.changed(update, news)
        except Exception:
            # The viewer is now out of step with the page, and only a reconnect can fix that.
            logger.exception("Table %s cannot be drawn.", self.code)
            await self._close_and_disconnect(BROKEN)
        else:
            self.now = update.now
            if news and not asked:
                self.news_at = time.monotonic()
                if self.replier and self.replier is asyncio.current_task():
                    self.replier, changed = None, changed.but(replies=True)
            if news or asked:
                await self._send(changed.but(outdated=self.is_outdated) if first else changed)

    async def _send(self, message: Tagged) -> None:
        if self.game is None:
            return
        text = messages.write(message)
        self.unread += len(text)
        # Daphne would queue without end for a browser that does not read.
        if self.unread > self.most_unread:
            metrics.LIMITS_REACHED.labels("unread_kilobytes").inc()
            await self._close_and_disconnect(NOT_READING)
        else:
            await self.base_send({"type": "websocket.send", "text": text})

    async def _close_and_disconnect(self, code: int) -> None:
        await self.close(code)
        # Shielded, because closing cancels this socket's tasks and the disconnect must finish.
        await asyncio.shield(self.disconnect(code))


def _version(text: str) -> int:
    """The version that the page says it has, so that its log misses and repeats nothing."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
