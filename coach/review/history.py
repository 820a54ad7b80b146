"""A player's finished hands, read from the events of their tables."""

from datetime import datetime

import msgspec
from django.db.models import QuerySet

from coach.picks import was_set_up
from coach.review.judging import Review, review
from tables.models import Event
from tables.rules.moves import Contest, HandEnded, Wager
from tables.rules.values import PlayerId, Value

AT_A_TIME = 2000
FIRST_SEAT = 1

GAMES = {
    "pot": "Pot game",
    "race": "Race",
    "dealer": "Dealer",
    "phone": "One phone",
    "practice": "Practice",
}


class Played(Value, frozen=True):
    id: int
    at: datetime
    game: str
    ended: HandEnded
    review: Review

    @property
    def title(self) -> str:
        name = f" · {self.ended.who.label}" if self.game == "phone" else ""
        return GAMES[self.game] + name

    @property
    def own(self) -> bool:
        """A phone's owner has the seat that it opened with, and the others are their guests'."""
        return self.game != "phone" or self.ended.who.seat == FIRST_SEAT


class Batch(Value, frozen=True):
    hands: list[Played]
    """Newest first."""
    older: int | None
    """What to ask for hands before, if there are more."""


def batch(player: PlayerId, before: int | None = None) -> Batch:
    events = Event.objects.filter(player=player)
    rows = list(_rows(events.filter(id__lt=before) if before else events)[: AT_A_TIME + 1])
    older = rows[AT_A_TIME - 1][0] if len(rows) > AT_A_TIME else None
    return Batch(_played(rows[:AT_A_TIME]), older)


def one(player: PlayerId, hand_id: int) -> Played | None:
    return next(iter(_played(list(_rows(Event.objects.filter(player=player, id=hand_id))))), None)


Row = tuple[int, datetime, str, str]


def _rows(events: QuerySet[Event]) -> QuerySet[Event, Row]:
    return events.order_by("-id").values_list("id", "created_at", "table__game", "data")


def _played(rows: list[Row]) -> list[Played]:
    """Without the positions that were tried again, whose first roll was no luck."""
    return [
        Played(hand_id, at, _game(mode, ended), ended, review(ended))
        for hand_id, at, mode, data in rows
        if not was_set_up((ended := msgspec.json.decode(data, type=HandEnded)).hand)
    ]


def _game(mode: str, ended: HandEnded) -> str:
    match ended.played_for:
        case Wager():
            return "dealer"
        case _ if mode in GAMES:
            return mode
        case Contest():
            return "pot"
    return "race"
