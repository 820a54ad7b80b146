"""What can happen at a table of friends."""

from typing import Literal

from tables.rules.friends.state import Lost, Options, Standings
from tables.rules.hand import Hand
from tables.rules.lows_goes import LowsWent
from tables.rules.moves import MOVE_EVENTS
from tables.rules.seating.events import SEATING_EVENTS
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Event, Value

Outcome = Literal["agreed", "refused", "withdrawn", "lapsed"]


class OptionsSet(Event, frozen=True):
    options: Options


class RoundBegan(Event, frozen=True):
    number: int
    ante: Chips
    pot: Chips


class RaceRoundBegan(Event, frozen=True):
    number: int
    # Those who tied for the win, if the round is theirs alone.
    between: tuple[Who, ...]


class Result(Value, frozen=True):
    who: Who
    hand: Hand
    lost: Lost | None
    # After the round: their net, or their points in a race.
    total: int


class RoundPlayed(Event, frozen=True):
    """The record of a round, for the end of the night. No snapshot grows by keeping these."""

    number: int
    results: tuple[Result, ...]
    winner: Who | None = None
    pot: Chips = 0


class AwayClockSet(Event, frozen=True):
    minutes: int


class Paused(Event, frozen=True):
    who: Who
    paused: bool


class TurnBegan(Event, frozen=True):
    who: Who


class TimedOut(Event, frozen=True):
    who: Who


class PotWon(Event, frozen=True):
    who: Who
    pot: Chips


class Pushed(Event, frozen=True):
    """`tied_on` is 0 when nobody had a score."""

    tied_on: int
    carried: Chips


class Proposed(Event, frozen=True):
    who: Who
    ante: Chips


class ProposalEnded(Event, frozen=True):
    ante: Chips
    how: Outcome


class AntesReturned(Event, frozen=True):
    chips: Chips


class GameEnded(Event, frozen=True):
    """Its transfers bring every net back to 0 for the next game."""

    standings: Standings


OWN_EVENTS = (
    OptionsSet
    | RoundBegan
    | RaceRoundBegan
    | RoundPlayed
    | AwayClockSet
    | Paused
    | TurnBegan
    | TimedOut
    | PotWon
    | Pushed
    | Proposed
    | ProposalEnded
    | AntesReturned
    | GameEnded
)
FRIENDS_EVENTS = SEATING_EVENTS | MOVE_EVENTS | LowsWent | OWN_EVENTS
