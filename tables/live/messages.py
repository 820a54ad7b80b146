"""What goes over a table's socket, each way."""

from functools import cache
from typing import Any

import msgspec

from tables.live.site_notice import Notice
from tables.live.viewer import News
from tables.modes import MODES
from tables.rules.commitments import AddEntropy
from tables.rules.values import Command, Refused, Seconds, Tagged
from tables.screens.fragments import Fragment
from tables.storage.store import Update

LONGEST = 4096


class Echo(Command, tag="Echo", frozen=True):
    """A heartbeat's token, sent back to prove that the browser is reading."""

    token: str


class Ping(Command, tag="Ping", frozen=True):
    """From a page that has just woken, and wants to know that its socket is alive."""


class Showing(Command, tag="Showing", frozen=True):
    """Whether the page can be seen. A new socket's is taken to be, until it says otherwise."""

    on: bool


class Changed(Tagged, tag="Changed", frozen=True, omit_defaults=True):
    """Each region is its name, a fingerprint and its HTML."""

    version: int
    now: Seconds
    regions: list[tuple[str, str, msgspec.Raw]]
    log: str
    cues: str
    # Set on a socket's first message if the page was rendered by a different release.
    outdated: bool = False
    # Set in place of a Reply, if this is the result of the page's own command.
    replies: bool = False


class Heartbeat(Tagged, tag="Heartbeat", frozen=True):
    """The page must answer with an Echo, unless the token is empty."""

    version: int
    now: Seconds
    token: str
    notice: Notice | None


class Reply(Tagged, tag="Reply", frozen=True):
    """Every command gets one, or a Changed that `replies`, in order."""

    refused: str | None = None


class Queued(Tagged, tag="Queued", frozen=True):
    """A keep-alive for a socket that is waiting in the connect queue."""


class TurnedAway(Tagged, tag="TurnedAway", frozen=True):
    """Why this socket is about to be closed."""

    reason: str


def changed(update: Update, news: News) -> Changed:
    return Changed(
        update.version,
        update.now,
        regions=[(name, region.fingerprint, region.json) for name, region in news.regions.items()],
        log=_joined(news.log),
        cues=_joined(news.cues),
    )


def _joined(fragments: list[Fragment]) -> str:
    return "".join([each.html for each in fragments])


def write(message: Tagged) -> str:
    return msgspec.json.encode(message).decode()


def read_command(game: str, text: str | None) -> Command:
    if text is not None and (len(text) > LONGEST or len(text.encode()) > LONGEST):
        raise Refused("A message can be {count} KB at most.", count=LONGEST // 1024)
    try:
        command: Command = _decoder(game).decode(text or "")
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("That message is not one that this table understands.") from error
    return command


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(MODES[game].game.commands | AddEntropy | Echo | Ping | Showing)
