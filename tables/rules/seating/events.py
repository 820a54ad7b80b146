"""What can happen at any table. An event keeps each name as it was at the time."""

from tables.rules.seating.state import Absence, Who
from tables.rules.values import Event


class SatDown(Event, frozen=True):
    who: Who


class Asked(Event, frozen=True):
    who: Who


class RequestEnded(Event, frozen=True):
    who: Who
    why: Absence


class Left(Event, frozen=True):
    who: Who
    why: Absence


class Renamed(Event, frozen=True):
    was: Who
    who: Who


class NameReset(Event, frozen=True):
    """By a moderator. It does not repeat the old name."""

    who: Who


class BecameHost(Event, frozen=True):
    who: Who


class PrivacySet(Event, frozen=True):
    private: bool


class SatOut(Event, frozen=True):
    who: Who


class CameBack(Event, frozen=True):
    who: Who


class Reacted(Event, frozen=True):
    who: Who
    emoji: str


class Closed(Event, frozen=True):
    by_moderator: bool = False


SEATING_EVENTS = (
    SatDown
    | Asked
    | RequestEnded
    | Left
    | Renamed
    | NameReset
    | BecameHost
    | PrivacySet
    | SatOut
    | CameBack
    | Reacted
    | Closed
)
