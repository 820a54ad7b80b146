"""What a host can ask of any game that has a beginning and an end."""

from tables.rules.seating.state import Strength
from tables.rules.values import Command, SeatId


class Pause(Command, tag="Pause", frozen=True):
    paused: bool


class AddBot(Command, tag="AddBot", frozen=True):
    strength: Strength
    # The last seat that the sender saw, so that a double tap adds only one bot.
    after: SeatId | None = None


class EndGame(Command, tag="EndGame", frozen=True):
    pass


class PlayAgain(Command, tag="PlayAgain", frozen=True):
    pass
