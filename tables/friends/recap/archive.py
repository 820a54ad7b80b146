"""Reads a game back from its table's events, so that no snapshot has to keep it."""

from bisect import bisect_left, bisect_right
from functools import cache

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
from tables.standouts import Standout, standouts
from tables.storage import codec


class Archive:
    """Round ids keep counting across a table's games, so a round id also identifies its game."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self._table, self._seating = table, seating
        # The index gives each kind's versions in one query, so a game is found without a search.
        self._versions_of, self._options_at = cache(self._load_versions), cache(self._load_options)

    @property
    def round_ids(self) -> range:
        """The ids of the completed rounds."""
        return range(1, len(self._versions_of(RoundPlayed)) + 1)

    def last_round_of(self, seat: SeatId | None) -> int:
        """The id of the last round that this seat played in, or else of the table's last round."""
        rows = self._rows(RoundPlayed).order_by("-version", "-position")
        backwards = codec.events_of(self._table.game, rows, RoundPlayed) if seat else ()
        for round_id, played in zip(reversed(self.round_ids), backwards, strict=False):
            if any(result.who.seat == seat for result in played.results):
                return round_id
        return len(self.round_ids)

    def rounds_with(self, round_id: int) -> range:
        """The ids of all the rounds of this round's game."""
        (began, ended), versions = self._span(round_id), self._versions_of(RoundPlayed)
        last = bisect_right(versions, ended or self._table.version)
        return self.round_ids[bisect_left(versions, began) : last]

    def game_with(self, round_id: int) -> tuple[Record, range]:
        """The game that this round is part of, and the ids of all its rounds."""
        began, ended = self._span(round_id)
        options = self._options_at(_latest(self._versions_of(OptionsSet), began - 1) or 0)
        # Not `_rows`: given two upper bounds, SQLite may scan up to the wrong one.
        rows = self._table.events.filter(
            kind__in=[codec.kind_of(kind) for kind in (RoundPlayed, Undone, GameEnded)],
            version__range=(began, ended or self._table.version),
        )
        in_order = rows.order_by("version", "position")
        events = list(codec.events_of(self._table.game, in_order, values.Event))
        played = without_the_undone(it for it in events if isinstance(it, RoundPlayed | Undone))
        standings = next((it.standings for it in events if isinstance(it, GameEnded)), None)
        if standings is None:
            standings = standings_so_far(played, self._seating_with_lost_seats(played), options)
        record = Record.of(options, played, standings, final=bool(ended) or self._seating.closed)
        return record, self.rounds_with(round_id)

    def standouts_of(self, round_id: int) -> tuple[Standout, ...]:
        """There are none until this round's game is over."""
        began, ended = self._span(round_id)
        if not (ended or self._seating.closed):
            return ()
        return standouts(self._table, range(began, (ended or self._table.version) + 1))

    def ending_of(self, round_id: int) -> Event | None:
        """An event of the move that ended this round's game or closed its table, if any has."""
        played_at = self._versions_of(RoundPlayed)[round_id - 1]
        version = _earliest(self._versions_of(GameEnded, Closed), played_at)
        return self._table.events.filter(version=version).first() if version else None

    def _span(self, round_id: int) -> tuple[int, int | None]:
        """The versions at which this round's game began and, if it has, ended."""
        played_at = self._versions_of(RoundPlayed)[round_id - 1]
        began = _latest(self._versions_of(LowsWent, StarterPicked), played_at)
        if began is None:
            raise ValueError(f"Round {round_id} is in no game that began.")
        return began, _earliest(self._versions_of(GameEnded), played_at)

    def _seating_with_lost_seats(self, played: list[RoundPlayed]) -> Seating:
        """Add any missing seats as absentees. A salvaged table loses bots and forgotten players."""
        seating = self._seating
        whos = (result.who for round_ in played for result in round_.results)
        lost = {who.seat: Absentee(who, "left") for who in whos if who.seat not in seating.owners}
        return seating.but(absent=seating.absent | lost)

    def _load_versions(self, *kinds: type[values.Event]) -> list[int]:
        return sorted(self._rows(*kinds).values_list("version", flat=True))

    def _load_options(self, version: int) -> Options:
        rows = self._table.events.filter(kind=codec.kind_of(OptionsSet), version=version)
        chosen = codec.events_of(self._table.game, rows.order_by("-position"), OptionsSet)
        return next((each.options for each in chosen), Options())

    def _rows(self, *kinds: type[values.Event]) -> QuerySet[Event]:
        """Events up to the snapshot's version, so that queries agree while play continues."""
        tags = [codec.kind_of(kind) for kind in kinds]
        return self._table.events.filter(kind__in=tags, version__lte=self._table.version)


def _latest(versions: list[int], up_to: int) -> int | None:
    at = bisect_right(versions, up_to)
    return versions[at - 1] if at else None


def _earliest(versions: list[int], since: int) -> int | None:
    at = bisect_left(versions, since)
    return versions[at] if at < len(versions) else None
