"""The commands and events of a dealer table."""

from typing import Literal

from dealer.rules.bets import Bet, Bets
from tables.rules.moves import MOVE_EVENTS, Keep, Roll
from tables.rules.seating.commands import SEATING_COMMANDS
from tables.rules.seating.events import SEATING_EVENTS
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Command, Event

Ending = Literal["played", "forfeited", "refunded"]


class SetBet(Command, tag="SetBet", frozen=True):
    bet: Chips | str


class SetSideBet(Command, tag="SetSideBet", frozen=True):
    side: Bet
    on: bool


class TopUp(Command, tag="TopUp", frozen=True):
    pass


class Adjust(Command, tag="Adjust", frozen=True):
    """A moderator's change to the wallet of the table's host."""

    change: Chips
    reason: str


class RoundBegan(Event, tag="RoundBegan", frozen=True):
    number: int


class Staked(Event, tag="Staked", frozen=True):
    who: Who
    bets: Bets


class CouldNotCover(Event, tag="CouldNotCover", frozen=True):
    who: Who


class PlayedFor(Event, tag="PlayedFor", frozen=True):
    """The next move is made automatically, because the player ran out of time."""

    who: Who


class Settled(Event, tag="Settled", frozen=True):
    who: Who
    bet: Bet
    stake: Chips
    gain: Chips
    ending: Ending = "played"


class ToppedUp(Event, tag="ToppedUp", frozen=True):
    who: Who
    chips: Chips


class Adjusted(Event, tag="Adjusted", frozen=True):
    change: Chips
    reason: str


DEALER_COMMANDS = SEATING_COMMANDS | Roll | Keep | SetBet | SetSideBet | TopUp
OWN_EVENTS = RoundBegan | Staked | CouldNotCover | PlayedFor | Settled | ToppedUp | Adjusted
DEALER_EVENTS = SEATING_EVENTS | MOVE_EVENTS | OWN_EVENTS
