"""A player's finished hands, read from the events of their tables."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from coach.picks import was_set_up
from coach.review.instalments import Pace
from coach.review.judging import Review, review, unjudged
from coach.review.old_races import OldRaces
from tables.friends.rules.game import FriendsGame
from tables.language import naming
from tables.language.current import gettext as _
from tables.models import Event, Table
from tables.modes import MODES
from tables.rules.hand import PERFECT, Hand, Variant
from tables.rules.moves import Contest, HandEnded, Wager
from tables.rules.values import PlayerId, Value
from tables.storage import codec

AT_A_TIME = 2000
FIRST_SEAT = 1

GAMES = {
    "pot": gettext_noop("Pot game"),
    "race": gettext_noop("Race"),
    "party": gettext_noop("Party"),
    "dealer": gettext_noop("Dealer"),
    "phone": gettext_noop("One phone"),
    "practice": gettext_noop("Practice"),
}


class Played(Value, frozen=True):
    id: int
    at: datetime
    game: str
    ended: HandEnded
    review: Review

    @property
    def title(self) -> str:
        title = _(GAMES[self.game])
        if self.game == "phone":
            title += f" · {naming.label(self.ended.who)}"
        return _("{game}, with hints").format(game=title) if self.ended.hand.hinted else title

    @property
    def own(self) -> bool:
        return _is_own(self.game, self.ended)


class Batch(Value, frozen=True):
    hands: list[Played]
    """Newest first."""
    older: int | None
    """The `before` cursor for the next batch, or None if there are no older hands."""


def batch(player: PlayerId, before: int | None = None, pace: Pace = iter) -> Batch:
    events = Event.objects.filter(player=player)
    rows = list(_rows(events.filter(id__lt=before) if before else events)[: AT_A_TIME + 1])
    older = rows[AT_A_TIME - 1][0] if len(rows) > AT_A_TIME else None
    return Batch(_played(pace(rows[:AT_A_TIME])), older)


def latest(player: PlayerId, count: int, pace: Pace = iter) -> list[Played]:
    """Newest first."""
    return _played(pace(_rows(Event.objects.filter(player=player))[:count]))


def scores_at(table: Table, player: PlayerId, after: int) -> list[str]:
    """The scores of the player's own hands after that version, as in "20". A perfect hand that
    had other qualifiers than 1 and 4 names them, as in "24 2-4".
    """
    events = table.events.filter(
        kind=codec.kind_of(HandEnded), player=player, version__range=(after + 1, table.version)
    )
    return [
        _score_key(ended.hand)
        for ended in codec.events_of(table.game, events, HandEnded)
        if _is_own(table.game, ended) and not was_set_up(ended.hand)
    ]


def _score_key(hand: Hand) -> str:
    is_special = hand.score == PERFECT and hand.variant is not Variant.ONE_FOUR
    return f"{hand.score} {hand.variant}" if is_special else str(hand.score)


def _is_own(game: str, ended: HandEnded) -> bool:
    """On one phone, the owner has the first seat and the other seats are guests."""
    return game != "phone" or ended.who.seat == FIRST_SEAT


def one(player: PlayerId, hand_id: int) -> Played | None:
    return next(iter(_played(list(_rows(Event.objects.filter(player=player, id=hand_id))))), None)


def at_table(table: Table, versions: range) -> list[Played]:
    """Everyone's hands between these versions, newest first, up to the usual limit."""
    span = versions.start, versions.stop - 1
    events = table.events.filter(kind=codec.kind_of(HandEnded), version__range=span)
    return _played(_rows(events)[:AT_A_TIME])


Row = tuple[int, datetime, str, int, int, str, int]


def _rows(events: QuerySet[Event]) -> QuerySet[Event, Row]:
    columns = "id", "created_at", "table__game", "table", "version", "data", "format"
    return events.order_by("-id").values_list(*columns)


def _played(rows: Iterable[Row]) -> list[Played]:
    """Reviews each hand. Skips replayed positions, whose first roll was not random."""
    hands, old_races = [], OldRaces()
    for hand_id, at, mode, table, version, data, stored_as in rows:
        ended = codec.load_event(mode, data, stored_as)
        if not isinstance(ended, HandEnded) or was_set_up(ended.hand):
            continue
        judge = review
        if ended.played_for is None and isinstance(MODES[mode].game, FriendsGame):
            ended = ended.but(played_for=old_races.race_of(ended, table, mode, version))
            judge = review if ended.played_for else unjudged
        hands.append(Played(hand_id, at, _game(mode, ended), ended, judge(ended)))
    return hands


def _game(mode: str, ended: HandEnded) -> str:
    match ended.played_for:
        case Wager():
            return "dealer"
        case _ if mode in GAMES:
            return mode
        case Contest():
            return "pot"
    return "race"
