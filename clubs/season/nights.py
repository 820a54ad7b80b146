"""Nights and their games, read in two queries however many there are."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from clubs import models
from tables.rules.values import Chips, Value, memoized


class SeatResult(NamedTuple):
    """One seat's part in one game."""

    person: int
    total: int
    won: bool
    largest_pot: Chips
    perfect_hands: int

    @property
    def merit(self) -> tuple[bool, int]:
        """The sort key. Winning outranks the total, as a race's leaver may have the highest."""
        return self.won, self.total


class Game(Value, frozen=True, dict=True):
    id: int
    ended_at: datetime
    terms: str
    rounds: int
    for_chips: bool
    added_by: int | None
    # Best first.
    finishes: tuple[SeatResult, ...]

    def net(self, finish: SeatResult) -> Chips:
        return finish.total if self.for_chips else 0

    def place(self, finish: SeatResult) -> int:
        return self._places[finish.merit]

    @memoized
    def _places(self) -> dict[tuple[bool, int], int]:
        """Those who tie share the first of their places."""
        return {it.merit: place for place, it in reversed(list(enumerate(self.finishes, 1)))}


class Night(Value, frozen=True, dict=True):
    id: int
    games: tuple[Game, ...]

    @property
    def at(self) -> datetime:
        return self.games[0].ended_at

    @memoized
    def nets(self) -> Counter[int]:
        """Net by person id, with a key for everyone who played, even if their net is 0."""
        nets: Counter[int] = Counter()
        for game in self.games:
            for finish in game.finishes:
                nets[finish.person] += game.net(finish)
        return nets

    @memoized
    def wins(self) -> Counter[int]:
        return Counter(it.person for game in self.games for it in game.finishes if it.won)

    @property
    def winners(self) -> list[int]:
        """Best by net, then by games won. If no one is up or has won a game, the list is empty."""
        merits = {person: (net, self.wins[person]) for person, net in self.nets.items()}
        best = max(merits.values())
        return [person for person, merit in merits.items() if merit == best > (0, 0)]


def read(games: QuerySet[models.Game]) -> list[Night]:
    """Oldest first."""
    finishes: defaultdict[int, list[SeatResult]] = defaultdict(list)
    placings = models.Placing.objects.filter(game__in=games).order_by("-won", "-total", "seat")
    for game_id, *finish in placings.values_list("game", *SeatResult._fields):
        finishes[game_id].append(SeatResult._make(finish))
    nights: defaultdict[int, list[Game]] = defaultdict(list)
    for row in games.order_by("ended_at", "id"):
        # A game added between the two queries has no placings here, so it is skipped.
        if placed := tuple(finishes[row.id]):
            nights[row.night_id].append(
                Game(
                    row.id,
                    row.ended_at,
                    row.terms,
                    row.rounds,
                    row.for_chips,
                    row.added_by_id,
                    placed,
                )
            )
    return [Night(night_id, tuple(played)) for night_id, played in nights.items()]
