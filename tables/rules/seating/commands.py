"""What can be asked of any table."""

from typing import Literal, cast, get_args

from tables.rules.values import Command, PlayerId, SeatId, Seconds, Translatable

Emoji = Literal["👏", "🔥", "😂", "😱", "🤞", "🍳"]
EMOJI: tuple[Emoji, ...] = get_args(Emoji)
Phrase = Literal["Nice roll", "So close", "Good luck", "Well played", "Thanks", "One more?"]
_MARKED = (
    # Translators: The six fixed phrases that a player can send to the table.
    Translatable("Nice roll"),
    Translatable("So close"),
    Translatable("Good luck"),
    Translatable("Well played"),
    Translatable("Thanks"),
    Translatable("One more?"),
)
PHRASES = tuple(cast(Phrase, str(phrase)) for phrase in _MARKED)


class Join(Command, tag="Join", frozen=True):
    """Sit down if that needs no permission, and otherwise ask the host."""

    name: str
    colour: str
    avatar: str = ""
    # The player belongs to the table's venue, so they need to ask only if they were kicked.
    invited: bool = False
    # For how many more hands the player counts as new to the game. The store fills it in.
    newcomer_for: int = 0
    language: str = ""


class Claim(Command, tag="Claim", frozen=True):
    """That's me: ask for an offline player's seat. The other fields are the sender's profile."""

    seat: SeatId
    name: str
    colour: str
    avatar: str = ""


class Rejoin(Command, tag="Rejoin", frozen=True):
    """The browser that claimed the sender's seat has become one of the sender's devices."""

    claimant: PlayerId


class UpdateProfile(Command, tag="UpdateProfile", frozen=True):
    """The player has a new name, colour, avatar or language. What is left out stays."""

    name: str | None = None
    colour: str | None = None
    avatar: str | None = None
    language: str | None = None


class Leave(Command, tag="Leave", frozen=True):
    pass


class Withdraw(Command, tag="Withdraw", frozen=True):
    pass


class Answer(Command, tag="Answer", frozen=True):
    seat: SeatId
    let_in: bool


class AnswerClaim(Command, tag="AnswerClaim", frozen=True):
    """Includes the seat, so that it cannot answer the claimant's later claim to another seat."""

    claimant: SeatId
    seat: SeatId
    granted: bool


class Kick(Command, tag="Kick", frozen=True):
    seat: SeatId


class SetPrivate(Command, tag="SetPrivate", frozen=True):
    private: bool


class Ready(Command, tag="Ready", frozen=True):
    ready: bool
    check: int


class ComeBack(Command, tag="ComeBack", frozen=True):
    pass


class React(Command, tag="React", frozen=True):
    emoji: Emoji | Phrase


class AddPlayer(Command, tag="AddPlayer", frozen=True):
    """Seat someone who shares the sender's phone. Without a name they are given a number."""

    name: str | None = None
    # The last seat that the sender saw, so that a double tap adds only one player.
    after: SeatId | None = None


class NamePlayer(Command, tag="NamePlayer", frozen=True):
    seat: SeatId
    name: str
    # What the field began with, which may be a translation. Sending that back changes nothing.
    shown: str | None = None


class Shut(Command, tag="Shut", frozen=True):
    """From a moderator: close the table, and give back whatever is at stake."""


class Eject(Command, tag="Eject", frozen=True):
    """From a moderator: remove the player, even in mid-round."""

    player: PlayerId
    # A ban keeps them out by itself, and once it is over they come back as anyone would.
    for_a_ban: bool = False


class ResetName(Command, tag="ResetName", frozen=True):
    """From a moderator, for a player who is at the table or has been."""

    player: PlayerId
    name: str


class Unlist(Command, tag="Unlist", frozen=True):
    """From a moderator."""


class Attendance(Command, tag="Attendance", frozen=True):
    """From the server: everyone who has a connection to the table."""

    online: frozenset[PlayerId]
    # After an outage, the grace period of a disconnected seat starts no earlier than this.
    reconnect_by: Seconds = 0


class Tick(Command, tag="Tick", frozen=True):
    """From the server: fire the clocks that are due."""


# Join, Claim, Rejoin, UpdateProfile and Leave come from forms.
# No browser can send the server's commands, or a moderator's.
SEATING_COMMANDS = Withdraw | Answer | Kick | SetPrivate | Ready | ComeBack | React
