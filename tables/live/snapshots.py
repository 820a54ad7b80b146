"""States and events as they are stored: JSON, read back through the game's own types."""

from functools import lru_cache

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
    return load_state(row.game, row.snapshot)


# Every viewer of a table reads the same text, and values are frozen, so they share one reading.
@lru_cache(maxsize=2048)
def load_state(game: str, text: str) -> TableState:
    state: TableState = msgspec.json.decode(text, type=MODES[game].game.state)
    return state


@lru_cache(maxsize=2048)
def load_event(game: str, text: str) -> Event:
    event: Event = msgspec.json.decode(text, type=MODES[game].game.events | Revealed)
    return event
