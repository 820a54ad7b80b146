"""The commands of a friends' table. A number may arrive as the raw string that was typed."""

from tables.friends.rules.state import Length
from tables.rules.bots import Pace
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.moves import MOVES, Tie
from tables.rules.seating.commands import SEATING_COMMANDS, AddPlayer, AnswerClaim, Kick, NamePlayer
from tables.rules.values import Chips, Command, SeatId


class SetOptions(Command, tag="SetOptions", frozen=True):
    """Options that are left out stay as they are."""

    ante: Chips | str | None = None
    variant: Variant | None = None
    tops_or_bottoms: bool | None = None
    race: bool | None = None
    target: int | str | None = None
    equal_turns: bool | None = None
    tie: Tie | None = None
    double_24: bool | None = None
    length: Length | None = None
    bots: Pace | None = None
    real_dice: bool | None = None
    away_minutes: int | None = None


class Start(Command, tag="Start", frozen=True):
    # With real dice the host picks who starts, since there is no lows goes.
    starter: SeatId | None = None


class KeepReady(Command, tag="KeepReady", frozen=True):
    on: bool


class EnterScore(Command, tag="EnterScore", frozen=True):
    """A score, 0 for a no quali, or "cooked". `entry` must match the table's, to stop repeats."""

    entry: int
    score: int | str


class Undo(Command, tag="Undo", frozen=True):
    entry: int


class PlaceBefore(Command, tag="PlaceBefore", frozen=True):
    """On one phone, before the game: change the order of play."""

    seat: SeatId
    other: SeatId


class NextRound(Command, tag="NextRound", frozen=True):
    """Starts the next round on one phone, which has no Ready step."""

    round: int


class Propose(Command, tag="Propose", frozen=True):
    ante: Chips | str


class Vote(Command, tag="Vote", frozen=True):
    ante: Chips
    agree: bool


_COMMON_COMMANDS = MOVES | SetOptions | Start | Propose | AddBot | EndGame | PlayAgain | AddPlayer
FRIENDS_COMMANDS = _COMMON_COMMANDS | SEATING_COMMANDS | Pause | Vote | KeepReady | AnswerClaim
ONE_PHONE_COMMANDS = (
    _COMMON_COMMANDS | Kick | NamePlayer | PlaceBefore | NextRound | EnterScore | Undo
)
