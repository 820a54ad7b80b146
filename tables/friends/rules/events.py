"""The events of a friends' table."""

from typing import Literal

from tables.friends.rules.state import Lost, Options, Standings
from tables.rules.hand import Hand
from tables.rules.lows_goes import LowsWent
from tables.rules.moves import MOVE_EVENTS
from tables.rules.seating.events import CLAIM_EVENTS, SEATING_EVENTS
from tables.rules.seating.state import Who
from tables.rules.values import Chips, Event, SeatId, Value

Outcome = Literal["agreed", "refused", "withdrawn", "lapsed"]


class OptionsSet(Event, tag="OptionsSet", frozen=True):
    options: Options


class RoundBegan(Event, tag="RoundBegan", frozen=True):
    number: int
    ante: Chips
    pot: Chips


class RaceRoundBegan(Event, tag="RaceRoundBegan", frozen=True):
    number: int
    # The players of a tie-break round. Empty for an ordinary round.
    between: tuple[Who, ...]


class Result(Value, frozen=True):
    who: Who
    hand: Hand
    lost: Lost | None
    # After the round: their net, or their points in a race.
    total: int


class RoundPlayed(Event, tag="RoundPlayed", frozen=True):
    """A round's record, for the recap. It is an event so that snapshots need not keep history."""

    number: int
    results: tuple[Result, ...]
    winner: Who | None = None
    pot: Chips = 0
    # See Round.roll_off. Each roll-off has its own record, with the same round `number`.
    roll_off: int = 0
    shares: dict[SeatId, Chips] = {}
    bonus: Chips = 0
    # Why the pot stayed on the table. None if it was won, split or pushed.
    stays: Literal["carry-over", "roll-off"] | None = None


class AwayClockSet(Event, tag="AwayClockSet", frozen=True):
    minutes: int


class Paused(Event, tag="Paused", frozen=True):
    who: Who
    paused: bool


class TurnBegan(Event, tag="TurnBegan", frozen=True):
    who: Who


class TimedOut(Event, tag="TimedOut", frozen=True):
    who: Who


class ScoreToBeatFell(Event, tag="ScoreToBeatFell", frozen=True):
    """The leader has left the round. `to_beat` is 0 if no remaining player has a score."""

    to_beat: int


class PotWon(Event, tag="PotWon", frozen=True):
    who: Who
    pot: Chips


class Pushed(Event, tag="Pushed", frozen=True):
    """`tied_on` is 0 when nobody had a score."""

    tied_on: int
    carried: Chips


class CarriedOver(Event, tag="CarriedOver", frozen=True):
    tied_on: int
    pot: Chips


class RollOffBegan(Event, tag="RollOffBegan", frozen=True):
    between: tuple[Who, ...]
    tied_on: int


class PotSplit(Event, tag="PotSplit", frozen=True):
    among: tuple[Who, ...]
    pot: Chips


class PaidDouble(Event, tag="PaidDouble", frozen=True):
    """Each of the other players has paid `who` an extra ante for a 1·4·24."""

    who: Who
    ante: Chips


class StarterPicked(Event, tag="StarterPicked", frozen=True):
    """The first event of a game with real dice. Other games begin with LowsWent."""

    who: Who


class ScoreEntered(Event, tag="ScoreEntered", frozen=True):
    who: Who
    hand: Hand


class Undone(Event, tag="Undone", frozen=True):
    """This player's hand is to be entered again. Records of its round, or a later one, are void."""

    who: Who
    number: int
    roll_off: int


class Proposed(Event, tag="Proposed", frozen=True):
    who: Who
    ante: Chips


class ProposalEnded(Event, tag="ProposalEnded", frozen=True):
    ante: Chips
    how: Outcome


class LastRoundCalled(Event, tag="LastRoundCalled", frozen=True):
    """The host ends the game, once the round in play is over."""

    who: Who


class AntesReturned(Event, tag="AntesReturned", frozen=True):
    chips: Chips


class GameEnded(Event, tag="GameEnded", frozen=True):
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
    | ScoreToBeatFell
    | PotWon
    | Pushed
    | CarriedOver
    | RollOffBegan
    | PotSplit
    | PaidDouble
    | StarterPicked
    | ScoreEntered
    | Undone
    | Proposed
    | ProposalEnded
    | LastRoundCalled
    | AntesReturned
    | GameEnded
)
FRIENDS_EVENTS = SEATING_EVENTS | CLAIM_EVENTS | MOVE_EVENTS | LowsWent | OWN_EVENTS
