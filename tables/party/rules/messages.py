"""The commands and events of a party."""

from typing import Annotated

from msgspec import Meta

from tables.party.rules.scores import Standings
from tables.party.rules.state import Finish, Length, Options, RoundClock
from tables.party.rules.time_of_day import Zone
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.moves import MOVE_EVENTS, Keep, Roll
from tables.rules.seating.commands import Answer, AnswerClaim, ComeBack, Kick, React, Withdraw
from tables.rules.seating.events import CLAIM_EVENTS, SEATING_EVENTS
from tables.rules.seating.state import Who
from tables.rules.values import Command, Event

Short = Annotated[str, Meta(max_length=64)]


class SetRules(Command, tag="SetOptions", frozen=True):
    """Options that are left out stay as they are."""

    variant: Variant | None = None
    rounds: Length | None = None
    clock: RoundClock | None = None


class SetFinish(Command, tag="SetFinish", frozen=True):
    """Without a time, the party starts when the host says."""

    time: Short | None = None
    zone: Zone = Zone()


class SetPlaying(Command, tag="SetPlaying", frozen=True):
    """Whether the sender plays, or only runs the party."""

    playing: bool


class Begin(Command, tag="Start", frozen=True):
    pass


class RulesSet(Event, tag="OptionsSet", frozen=True):
    options: Options


class FinishSet(Event, tag="FinishSet", frozen=True):
    finish: Finish | None


class FinishMissed(Event, tag="FinishMissed", frozen=True):
    """The Finish time passed before the party had started."""


class RoundOpened(Event, tag="RoundBegan", frozen=True):
    number: int
    last: bool


class PlayedOut(Event, tag="PlayedOut", frozen=True):
    """The next moves are made automatically, to finish the player's hand."""

    who: Who


class RoundClosed(Event, tag="RoundEnded", frozen=True):
    number: int
    # Who had the best hand, if any qualified, and its score.
    best: Who | None
    score: int
    last: bool = False


class PauseSet(Event, tag="Paused", frozen=True):
    who: Who
    paused: bool


class Greeted(Event, tag="Greeted", frozen=True):
    finish: Finish


class PlaceRevealed(Event, tag="PlaceRevealed", frozen=True):
    place: int
    people: tuple[Who, ...]


class Abandoned(Event, tag="Abandoned", frozen=True):
    """The game ended before any hand was scored."""


class PartyEnded(Event, tag="PartyEnded", frozen=True):
    # The id of the game's last round, which identifies the game within its table.
    number: int
    options: Options
    standings: Standings


PARTY_COMMANDS = (
    (Roll | Keep)
    | (SetRules | SetFinish | SetPlaying | Begin | AddBot | Pause | EndGame | PlayAgain)
    | (Withdraw | Answer | AnswerClaim | Kick | ComeBack | React)
)
OWN_EVENTS = (RulesSet | FinishSet | FinishMissed | PauseSet) | (
    RoundOpened | PlayedOut | RoundClosed | Greeted | PlaceRevealed | Abandoned | PartyEnded
)
PARTY_EVENTS = OWN_EVENTS | MOVE_EVENTS | SEATING_EVENTS | CLAIM_EVENTS
