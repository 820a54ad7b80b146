"""What can happen at a pot table."""

from typing import Literal

from tables.rules.lows_goes import LowsWent
from tables.rules.moves import MOVE_EVENTS
from tables.rules.pot.state import Options, Standings
from tables.rules.seating.events import SEATING_EVENTS
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Event

Outcome = Literal["agreed", "refused", "withdrawn", "lapsed"]


class OptionsSet(Event, frozen=True):
    options: Options


class RoundBegan(Event, frozen=True):
    number: int
    ante: Chips
    pot: Chips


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
    | TurnBegan
    | TimedOut
    | PotWon
    | Pushed
    | Proposed
    | ProposalEnded
    | AntesReturned
    | GameEnded
)
POT_EVENTS = SEATING_EVENTS | MOVE_EVENTS | LowsWent | OWN_EVENTS
