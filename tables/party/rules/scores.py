"""Points, and the places that they give."""

from collections.abc import Mapping

from tables.rules.values import SeatId, Value

LAST_ROUND_TIMES = 2
PODIUM_PLACES = 3


class Score(Value, frozen=True, array_like=True):
    """One player's scores. Stored as an array, because every move writes up to 100 of them."""

    # The starting total. A late joiner starts level with last place.
    start: int = 0
    # What each round's hand scored, before any doubling. None where they began no hand.
    hands: tuple[int | None, ...] = ()
    total: int = 0
    # What the latest round added.
    gained: int = 0
    # Rounds in a row in which they had a hand and did not begin it.
    missed: int = 0

    @property
    def has_rolled(self) -> bool:
        return any(hand is not None for hand in self.hands)


class Standings(Value, frozen=True):
    scores: dict[SeatId, Score]
    rounds: int
    # False if the game was ended before its last round.
    doubled: bool

    def points(self, seat: SeatId) -> list[int | None]:
        """What each round added to that player's total."""
        score = self.scores[seat]
        *earlier, last = score.hands
        return [*earlier, last and score.gained]


def places(totals: Mapping[SeatId, int]) -> dict[SeatId, int]:
    """Best first. Equal totals share a place."""
    first_with: dict[int, int] = {}
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    return {seat: first_with.setdefault(totals[seat], at) for at, seat in enumerate(ranked, 1)}


def places_of(scores: Mapping[SeatId, Score]) -> dict[SeatId, int]:
    return places({seat: score.total for seat, score in scores.items()})
