"""What can be asked of a table of friends. A number may come as it was typed."""

from tables.rules.hand import Variant
from tables.rules.moves import MOVES
from tables.rules.seating.commands import SEATING_COMMANDS, Kick
from tables.rules.seating.state import Strength
from tables.rules.values import Chips, Command, SeatId


class SetOptions(Command, frozen=True):
    """Options that are left out stay as they are."""

    ante: Chips | str | None = None
    variant: Variant | None = None
    tops_or_bottoms: bool | None = None
    race: bool | None = None
    target: int | str | None = None
    equal_turns: bool | None = None


class SetAwayClock(Command, frozen=True):
    minutes: int


class Start(Command, frozen=True):
    pass


class Pause(Command, frozen=True):
    paused: bool


class AddBot(Command, frozen=True):
    strength: Strength


class AddPlayer(Command, frozen=True):
    """On one phone. Without a name they are given a number."""

    name: str | None = None


class NamePlayer(Command, frozen=True):
    seat: SeatId
    name: str


class NextRound(Command, frozen=True):
    """On one phone, where nobody says that they are ready."""

    round: int


class Propose(Command, frozen=True):
    ante: Chips | str


class Vote(Command, frozen=True):
    ante: Chips
    agree: bool


class EndGame(Command, frozen=True):
    pass


class PlayAgain(Command, frozen=True):
    pass


_EITHER_WAY = MOVES | SetOptions | Start | Propose | AddBot | EndGame | PlayAgain
FRIENDS_COMMANDS = _EITHER_WAY | SEATING_COMMANDS | SetAwayClock | Pause | Vote
ONE_PHONE_COMMANDS = _EITHER_WAY | Kick | AddPlayer | NamePlayer | NextRound
