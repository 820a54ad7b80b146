"""What can be asked of any table."""

from typing import Literal, get_args

from tables.rules.values import Command, PlayerId, SeatId

Emoji = Literal["👏", "🔥", "😂", "😱", "🤞", "🍳"]
EMOJI: tuple[Emoji, ...] = get_args(Emoji)


class Join(Command, frozen=True):
    """Sit down if the door is open, and ask if it is not."""

    name: str
    colour: str


class Restyle(Command, frozen=True):
    """The player has a new name, a new colour or both."""

    name: str | None = None
    colour: str | None = None


class Leave(Command, frozen=True):
    pass


class Withdraw(Command, frozen=True):
    pass


class Answer(Command, frozen=True):
    seat: SeatId
    let_in: bool


class Kick(Command, frozen=True):
    seat: SeatId


class SetPrivate(Command, frozen=True):
    private: bool


class Ready(Command, frozen=True):
    ready: bool
    check: int


class ComeBack(Command, frozen=True):
    pass


class React(Command, frozen=True):
    emoji: Emoji


class Shut(Command, frozen=True):
    """From a moderator: close the table, and give back whatever is at stake."""


class Eject(Command, frozen=True):
    """From a moderator, at any time."""

    player: PlayerId


class ResetName(Command, frozen=True):
    """From a moderator, for a player who is at the table or has been."""

    player: PlayerId
    name: str


class Unlist(Command, frozen=True):
    """From a moderator."""


class Attendance(Command, frozen=True):
    """From the server: everyone who has a connection to the table."""

    online: frozenset[PlayerId]


class Tick(Command, frozen=True):
    """From the server: fire the clocks that are due."""


# Join, Restyle and Leave come from forms. No browser can send the server's or a moderator's.
SEATING_COMMANDS = Withdraw | Answer | Kick | SetPrivate | Ready | ComeBack | React
