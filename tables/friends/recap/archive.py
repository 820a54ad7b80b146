"""Reads a game back from its table's events, so that no snapshot has to keep it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar, cast

from django.db.models import QuerySet

from tables.friends.recap.record import Record, standings_so_far, without_the_undone
from tables.friends.rules.events import GameEnded, OptionsSet, RoundPlayed, StarterPicked, Undone
from tables.friends.rules.state import Options
from tables.models import Event, Table
from tables.rules import values
from tables.rules.lows_goes import LowsWent
from tables.rules.seating.events import Closed
from tables.rules.seating.state import Absentee, Seating
from tables.rules.values import SeatId
from tables.storage import codec

E = TypeVar("E", bound=values.Event)


class Archive:
    """Round ids keep counting across a table's games, so a round id also identifies its game."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self._table, self._seating = table, seating

    @property
    def round_ids(self) -> range:
        """The ids of the completed rounds."""
        return range(1, len(self._versions) + 1)

    def last_round_of(self, seat: SeatId | None) -> int:
        """The id of the last round that this seat played in, or else of the table's last round."""
        backwards = self._read(self._rows(RoundPlayed).reverse(), RoundPlayed)
        for round_id, played in zip(reversed(self.round_ids), backwards, strict=True):
            if any(result.who.seat == seat for result in played.results):
                return round_id
        return len(self.round_ids)

    def game_with(self, round_id: int) -> tuple[Record, range]:
        """The game that this round is part of, and the ids of all its rounds."""
        version = self._versions[round_id - 1]
        beginnings = self._rows(LowsWent, StarterPicked)
        began = beginnings.filter(version__lte=version).latest("version").version
        chosen = self._rows(OptionsSet).filter(version__lt=began).reverse()[:1]
        options = next((each.options for each in self._read(chosen, OptionsSet)), Options())
        ended = self._rows(GameEnded).filter(version__gte=version).first()
        until = ended.version if ended else self._table.version
        rows = self._rows(RoundPlayed, Undone).filter(version__range=(began, until))
        events = cast(Iterator[RoundPlayed | Undone], self._read(rows, values.Event))
        played = without_the_undone(events)
        if ended:
            standings = cast(GameEnded, codec.event_of(self._table.game, ended)).standings
        else:
            standings = standings_so_far(played, self._seating_with_lost_seats(played), options)
        record = Record.of(options, played, standings, final=bool(ended) or self._seating.closed)
        first, last = bisect_left(self._versions, began), bisect_right(self._versions, until)
        return record, self.round_ids[first:last]

    def ending_of(self, round_id: int) -> Event | None:
        """The GameEnded or Closed event that ended this round's game, if it has ended."""
        version = self._versions[round_id - 1]
        return self._rows(GameEnded, Closed).filter(version__gte=version).first()

    def _seating_with_lost_seats(self, played: list[RoundPlayed]) -> Seating:
        """Add any missing seats as absentees. A salvaged table loses bots and forgotten players."""
        seating = self._seating
        whos = (result.who for round_ in played for result in round_.results)
        lost = {who.seat: Absentee(who, "left") for who in whos if who.seat not in seating.owners}
        return seating.but(absent=seating.absent | lost)

    @cached_property
    def _versions(self) -> list[int]:
        return list(self._rows(RoundPlayed).values_list("version", flat=True))

    def _rows(self, *kinds: type[values.Event]) -> QuerySet[Event]:
        """Events up to the snapshot's version, so that queries agree while play continues."""
        tags = [codec.kind_of(kind) for kind in kinds]
        rows = self._table.events.filter(kind__in=tags, version__lte=self._table.version)
        return rows.order_by("version", "position")

    def _read(self, rows: QuerySet[Event], kind: type[E]) -> Iterator[E]:
        return codec.events_of(self._table.game, rows, kind)
