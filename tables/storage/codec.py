"""The only code that reads or writes the JSON of snapshots and events."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet
from msgspec import structs
from xxhash import xxh3_128_hexdigest

from tables import models
from tables.models import Table
from tables.modes import MODES
from tables.rules.commitments import Restored, Revealed
from tables.rules.game import TableState
from tables.rules.seating.state import Absentee
from tables.rules.values import Event, PlayerId, Refused, SeatId, Translatable, Value
from tables.storage.upgrades import UPGRADES

FORMAT = 1 + len(UPGRADES)
# Once this many have left a table, its roster is stored apart from the rest of its snapshot.
MANY_LEAVERS = 16

E = TypeVar("E", bound=Event)
_Text = str | bytes | msgspec.Raw


class LaterFormat(Refused, ValueError):
    """The row is valid, but only a later release can read it. Nothing may change it."""

    def __init__(self, stored_as: int) -> None:
        super().__init__(
            Translatable("This game was saved by a later version of Midnight than the one running.")
        )
        self.add_note(f"It is in format {stored_as}, and this version reads up to {FORMAT}.")


class RosterGone(ValueError):
    pass


class Snapshot(Value, frozen=True):
    """A state as its table's row holds it."""

    format: int
    text: str
    roster_hash: str


class _Roster(Value, frozen=True):
    """The fields of a Seating that grow with everyone who has left."""

    owners: dict[SeatId, PlayerId] = {}
    absent: dict[SeatId, Absentee] = {}
    have_sat: frozenset[SeatId] = frozenset()
    kicked: frozenset[SeatId] = frozenset()
    guests: dict[SeatId, SeatId] = {}


_NOBODY = structs.asdict(_Roster())
_roster_fields = attrgetter(*_NOBODY)


@dataclass
class _Latest:
    """What this process last decoded or encoded for one table.

    Any thread may replace either field at any time, so each is read once, and used only if its
    snapshot or hash is the one that is wanted.
    """

    known: tuple[Snapshot, TableState] | None = None
    roster: tuple[str, _Roster] | None = None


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
    snapshot = Snapshot(row.format, row.snapshot, row.roster_hash)
    unsaved: tuple[Snapshot, TableState] | None = row.unsaved
    for known in (unsaved, _latest(row.code, row.game).known):
        if known and known[0] == snapshot:
            return known[1]
    try:
        return load_snapshot(row.code, row.game, snapshot)
    except RosterGone:
        # Without the table's lock, a move can be committed between reading it and its roster.
        row.refresh_from_db()
        if row.roster_hash == snapshot.roster_hash:
            raise
        return state_of(row)


def needs_database(code: str, game: str, snapshot: Snapshot) -> bool:
    """Whether `load_snapshot` must read a roster."""
    roster = _latest(code, game).roster
    return snapshot.roster_hash not in ("", roster and roster[0])


def load_snapshot(code: str, game: str, snapshot: Snapshot) -> TableState:
    """Raises RosterGone."""
    state, latest = load_state(game, snapshot.text, snapshot.format), _latest(code, game)
    if snapshot.roster_hash:
        known_hash, roster = latest.roster or ("", _Roster())
        if known_hash != snapshot.roster_hash:
            roster = _load_roster(code, game, snapshot)
            # The hash of an earlier format would stop `put` from saving the upgraded roster.
            latest.roster = (snapshot.roster_hash, roster) if snapshot.format == FORMAT else None
        state = state.but(seating=state.seating.but(**structs.asdict(roster)))
    latest.known = snapshot, state
    return state


def put(row: Table, state: TableState) -> tuple[Snapshot, str | None]:
    """Sets the row's snapshot, without saving the row. Also gives the JSON for its Roster row if
    that has changed, which is empty if it now needs none.
    """
    latest, rest, roster, roster_hash = _latest(row.code, row.game), state, None, ""
    if len(state.seating.absent) >= MANY_LEAVERS:
        roster, known = _Roster(*_roster_fields(state.seating)), latest.roster
        # Unchanged fields are the same objects, so this is quick, and the JSON is not made again.
        roster_hash = known[0] if known and known[1] == roster else _hash(roster)
        latest.roster = roster_hash, roster
        rest = state.but(seating=state.seating.but(**_NOBODY))
    snapshot, is_changed = Snapshot(FORMAT, dump(rest), roster_hash), row.roster_hash != roster_hash
    row.format, row.snapshot, row.roster_hash = structs.astuple(snapshot)
    row.unsaved = latest.known = snapshot, state
    return snapshot, (dump(roster) if roster else "") if is_changed else None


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


def _hash(roster: _Roster) -> str:
    return xxh3_128_hexdigest(dump(roster).encode())


def _load_roster(code: str, game: str, snapshot: Snapshot) -> _Roster:
    row = models.Roster.objects.filter(table__code=code, hash=snapshot.roster_hash).first()
    if row is None:
        raise RosterGone(f"Table {code} lacks the roster that its snapshot names.")
    return msgspec.json.decode(_upgraded("roster", game, row.data, snapshot.format), type=_Roster)


@lru_cache(maxsize=4096)
def _latest(code: str, game: str) -> _Latest:
    return _Latest()


@cache
def _event_decoder(game: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(MODES[game].game.events | Revealed | Restored)
