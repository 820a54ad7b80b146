"""How a game ended, in terms that are the same for every game."""

from datetime import datetime

from tables.rules.seating.state import Who
from tables.rules.values import Chips, PlayerId, Value


class Placing(Value, frozen=True):
    who: Who
    # None for a bot, and for someone who played on another's phone.
    player: PlayerId | None
    total: int
    won: bool
    largest_pot: Chips = 0
    perfect_hands: int = 0
    # The players who had this seat before it was claimed, latest first.
    former_players: tuple[PlayerId, ...] = ()


class Result(Value, frozen=True):
    # Identifies the game among those played at its table, and never changes.
    number: int
    # The table's version when the game ended.
    version: int
    ended_at: datetime
    terms: str
    rounds: int
    # Whether the totals are nets, which add up to 0. Otherwise they are points.
    for_chips: bool
    placings: tuple[Placing, ...]
