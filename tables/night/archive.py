"""Reads a game back from its table's events, so that no snapshot has to keep it."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar, cast

from django.db.models import QuerySet

from tables.live.snapshots import load_event
from tables.models import Event, Table
from tables.night.record import Record, standings_so_far
from tables.rules import values
from tables.rules.friends.events import GameEnded, OptionsSet, RoundPlayed
from tables.rules.friends.state import Options
from tables.rules.lows_goes import LowsWent
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId

E = TypeVar("E", bound=values.Event)


class Archive:
    """A table numbers its rounds on from game to game, so any round's id names a game for good."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self._table, self._seating = table, seating

    @property
    def round_ids(self) -> range:
        """Of the rounds that have been played out."""
        return range(1, len(self._versions) + 1)

    def last_round_of(self, seat: SeatId | None) -> int:
        """The last that this seat played in, or else the last of all."""
        backwards = self._read(self._rows(RoundPlayed).reverse(), RoundPlayed)
        for round_id, played in zip(reversed(self.round_ids), backwards, strict=True):
            if any(result.who.seat == seat for result in played.results):
                return round_id
        return len(self.round_ids)

    def game_with(self, round_id: int) -> tuple[Record, range]:
        """The game that this round is part of, and the ids of all its rounds."""
        version = self._versions[round_id - 1]
        began = self._rows(LowsWent).filter(version__lte=version).latest("version").version
        chosen = self._rows(OptionsSet).filter(version__lt=began).reverse()[:1]
        options = next((each.options for each in self._read(chosen, OptionsSet)), Options())
        rounds = self._rows(RoundPlayed).filter(version__gte=began)
        if ended := self._rows(GameEnded).filter(version__gte=version).first():
            played = list(self._read(rounds.filter(version__lte=ended.version), RoundPlayed))
            standings = cast(GameEnded, load_event(self._table.game, ended.data)).standings
        else:
            played = list(self._read(rounds, RoundPlayed))
            standings = standings_so_far(played, self._seating, race=options.race)
        record = Record.of(options, played, standings, final=bool(ended) or self._seating.closed)
        return record, self.round_ids[bisect_left(self._versions, began) :][: len(played)]

    @cached_property
    def _versions(self) -> list[int]:
        return list(self._rows(RoundPlayed).values_list("version", flat=True))

    def _rows(self, kind: type[values.Event]) -> QuerySet[Event]:
        """The game may move on between two queries, so each stops where the snapshot did."""
        rows = self._table.events.filter(kind=kind.__name__, version__lte=self._table.version)
        return rows.order_by("version", "position")

    def _read(self, rows: QuerySet[Event], kind: type[E]) -> Iterator[E]:
        for text in rows.values_list("data", flat=True):
            yield cast(E, load_event(self._table.game, text))
