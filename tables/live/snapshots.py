"""States and events as they are stored: JSON, read back through the game's own types."""

from functools import cache, lru_cache
from typing import Any

import msgspec

from tables.models import Table
from tables.modes import MODES
from tables.rules.deals import Revealed
from tables.rules.game import TableState
from tables.rules.values import Event, Value

FORMAT = 1


def dump(value: Value) -> str:
    return msgspec.json.encode(value).decode()


def state_of(row: Table) -> TableState:
    if row.format != FORMAT:
        raise ValueError(f"format {row.format} is not known to this version of Midnight")
    latest = _latest(row.code, row.game)
    text, state = latest[0]
    if state is None or text != row.snapshot:
        state = load_state(row.game, row.snapshot)
        latest[0] = row.snapshot, state
    return state


def put(row: Table, state: TableState) -> None:
    """Make this the row's snapshot, which is not saved yet."""
    row.snapshot = dump(state)
    _latest(row.code, row.game)[0] = row.snapshot, state


def load_state(game: str, text: str | msgspec.Raw) -> TableState:
    state: TableState = msgspec.json.decode(text, type=MODES[game].game.state)
    return state


def load_event(game: str, text: str | msgspec.Raw) -> Event:
    event: Event = _event_decoder(game).decode(text)
    return event


@lru_cache(maxsize=4096)
def _latest(code: str, game: str) -> list[tuple[str, TableState | None]]:
    """A place for the snapshot that this process last met, with all that its state remembers.

    It is used only when the database has that very text, so it cannot be stale.
    """
    return [("", None)]


@cache
def _event_decoder(game: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(MODES[game].game.events | Revealed)
