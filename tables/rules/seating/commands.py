"""What can be asked of any table."""

from typing import Literal, get_args

from tables.rules.values import Command, PlayerId, SeatId

Emoji = Literal["👏", "🔥", "😂", "😱", "🤞", "🍳"]
EMOJI: tuple[Emoji, ...] = get_args(Emoji)


class Join(Command, frozen=True):
    """Sit down if the door is open, and ask if it is not."""

    name: str
    colour: str


class Rename(Command, frozen=True):
    name: str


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


class Attendance(Command, frozen=True):
    """From the server: everyone who has a connection to the table."""

    online: frozenset[PlayerId]


class Tick(Command, frozen=True):
    """From the server: fire the clocks that are due."""


# Join, Rename and Leave come from forms, and no browser can send Attendance or Tick.
SEATING_COMMANDS = Withdraw | Answer | Kick | SetPrivate | Ready | ComeBack | React
