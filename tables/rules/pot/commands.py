"""What can be asked of a pot table. An ante may come as it was typed."""

from tables.rules.hand import Variant
from tables.rules.moves import MOVES
from tables.rules.seating.commands import SEATING_COMMANDS
from tables.rules.values import Chips, Command


class SetOptions(Command, frozen=True):
    """Options that are left out stay as they are."""

    ante: Chips | str | None = None
    variant: Variant | None = None
    tops_or_bottoms: bool | None = None


class Start(Command, frozen=True):
    pass


class Propose(Command, frozen=True):
    ante: Chips | str


class Vote(Command, frozen=True):
    ante: Chips
    agree: bool


class EndGame(Command, frozen=True):
    pass


class PlayAgain(Command, frozen=True):
    pass


POT_COMMANDS = SEATING_COMMANDS | MOVES | SetOptions | Start | Propose | Vote | EndGame | PlayAgain
