"""The only code that reads or writes the JSON of snapshots and events."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet

from tables import models
from tables.models import Table
from tables.modes import MODES
from tables.rules.commitments import Restored, Revealed
from tables.rules.game import TableState
from tables.rules.values import Event, Refused, Value
from tables.storage.upgrades import UPGRADES

FORMAT = 1 + len(UPGRADES)

E = TypeVar("E", bound=Event)
_Text = str | bytes | msgspec.Raw


class LaterFormat(Refused, ValueError):
    """The row is valid, but only a later release can read it. Nothing may change it."""

    def __init__(self, stored_as: int) -> None:
        super().__init__("This game was saved by a later version of Midnight than the one running.")
        self.add_note(f"It is in format {stored_as}, and this version reads up to {FORMAT}.")


def require_readable(stored_as: int) -> None:
    if stored_as > FORMAT:
        raise LaterFormat(stored_as)


def dump(value: Value) -> str:
    """Encodes the value as JSON in the current format."""
    return msgspec.json.encode(value).decode()


def kind_of(event: Event | type[Event]) -> str:
    """What the `kind` column holds for it, which is its tag."""
    return str(event.__struct_config__.tag)


def state_of(row: Table) -> TableState:
    latest = _latest(row.code, row.game)
    stored, state = latest[0]
    if state is None or stored != (row.format, row.snapshot):
        state = load_state(row.game, row.snapshot, row.format)
        latest[0] = (row.format, row.snapshot), state
    return state


def put(row: Table, state: TableState) -> None:
    """Sets the row's snapshot, without saving the row."""
    row.format, row.snapshot = stored = FORMAT, dump(state)
    _latest(row.code, row.game)[0] = stored, state


def event_of(game: str, row: models.Event) -> Event:
    return load_event(game, row.data, row.format)


def put_event(row: models.Event, event: Event) -> None:
    """Sets the row's `kind`, `format` and `data`, without saving the row."""
    row.kind, row.format, row.data = kind_of(event), FORMAT, dump(event)


def events_of(game: str, rows: QuerySet[models.Event], kind: type[E]) -> Iterator[E]:
    """Decodes one table's rows in order, and yields the events of this kind."""
    for text, stored_as in rows.values_list("data", "format"):
        if isinstance(event := load_event(game, text, stored_as), kind):
            yield event


def load_state(game: str, text: _Text, stored_as: int) -> TableState:
    text = _upgraded("state", game, text, stored_as)
    state: TableState = msgspec.json.decode(text, type=MODES[game].game.state)
    return state


def load_event(game: str, text: _Text, stored_as: int) -> Event:
    event: Event = _event_decoder(game).decode(_upgraded("event", game, text, stored_as))
    return event


def _upgraded(step: str, game: str, text: _Text, stored_as: int) -> _Text:
    if stored_as == FORMAT:
        return text
    require_readable(stored_as)
    stored = msgspec.json.decode(text)
    try:
        for upgrade in UPGRADES[stored_as - 1 :]:
            stored = getattr(upgrade, step)(game, stored)
    except (AttributeError, KeyError, TypeError) as error:
        # As for a damaged row in the current format, which is what callers expect.
        raise ValueError(f"It is not valid in format {stored_as}: {error!r}") from error
    return msgspec.json.encode(stored)


@lru_cache(maxsize=4096)
def _latest(code: str, game: str) -> list[tuple[tuple[int, str], TableState | None]]:
    """A one-item cache of the table's last format and text, and the state that they decode to.

    It is used only when the database has that very text, so it cannot be stale.
    """
    return [((FORMAT, ""), None)]


@cache
def _event_decoder(game: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(MODES[game].game.events | Revealed | Restored)
