"""What can happen at any table. An event keeps each name as it was at the time."""

from tables.rules.seating.state import Absence, Who
from tables.rules.values import Event


class SatDown(Event, tag="SatDown", frozen=True):
    who: Who


class Asked(Event, tag="Asked", frozen=True):
    who: Who


class RequestEnded(Event, tag="RequestEnded", frozen=True):
    who: Who
    why: Absence


class Claimed(Event, tag="Claimed", frozen=True):
    who: Who
    wanted: Who


class ClaimGranted(Event, tag="ClaimGranted", frozen=True):
    """This seat and its guests now belong to the claimant."""

    who: Who


class Left(Event, tag="Left", frozen=True):
    who: Who
    why: Absence


class Renamed(Event, tag="Renamed", frozen=True):
    was: Who
    who: Who


class NameReset(Event, tag="NameReset", frozen=True):
    """A moderator reset a name. The event leaves out the old name."""

    who: Who


class BecameHost(Event, tag="BecameHost", frozen=True):
    who: Who


class PrivacySet(Event, tag="PrivacySet", frozen=True):
    private: bool


class SatOut(Event, tag="SatOut", frozen=True):
    who: Who


class CameBack(Event, tag="CameBack", frozen=True):
    who: Who


class Reacted(Event, tag="Reacted", frozen=True):
    who: Who
    emoji: str


class Closed(Event, tag="Closed", frozen=True):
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
CLAIM_EVENTS = Claimed | ClaimGranted
