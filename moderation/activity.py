"""How much the site was used on each of the last days, counted from rows that it stores anyway."""

from bisect import bisect_left
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, DateField, F, Max, QuerySet
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from coach.models import Daily
from tables.friends.rules.events import ScoreEntered
from tables.models import Event, Player
from tables.modes import MODES
from tables.rules.moves import HandEnded
from tables.rules.values import Value
from tables.storage import codec

DAYS = 30
# Not TruncDate, for which SQLite calls into Python once a row.
_DAY_CREATED = Cast("created_at", DateField())


class Series(Value, frozen=True):
    name: str
    total: int
    days: dict[date, int]

    @property
    def peak(self) -> int:
        return max(self.days.values())


class Activity(Value, frozen=True):
    first: date
    last: date
    people: list[Series]
    games: list[Series]


def recent() -> Activity:
    """Days are in UTC, except that a Daily counts on its player's own date."""
    today = timezone.now().date()
    days = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    since = datetime.combine(days[0], time.min, UTC)

    def series(name: str, rows: QuerySet[Any], counted: str) -> Series:
        daily = dict(rows.values_list("on").annotate(Count(counted, distinct=True)))
        total = rows.aggregate(total=Count(counted, distinct=True))["total"]
        return Series(name, total, {day: daily.get(day, 0) for day in days})

    hands = _hands_since(since).annotate(on=_DAY_CREATED)
    newcomers = Player.objects.filter(created_at__gte=since).annotate(on=_DAY_CREATED)
    dailies = Daily.objects.exclude(score=None).annotate(on=Coalesce("counts_for", "day"))
    people = [
        series("Players", hands, "player"),
        series("New players", newcomers, "id"),
        series("Dailies", dailies.filter(on__range=(days[0], today)), "id"),
    ]
    return Activity(days[0], today, people, _games(hands, days))


def _games(hands: QuerySet[Any], days: list[date]) -> list[Series]:
    """A table is one game for each day on which a hand was played at it."""
    by_day = hands.values_list(F("table__game"), "on").annotate(Count("table", distinct=True))
    counts = {(game, day): tables for game, day, tables in by_day}
    played = {game: {day: counts.get((game, day), 0) for day in days} for game in MODES}
    games = [Series(MODES[game].title, sum(it.values()), it) for game, it in played.items()]
    return sorted(games, key=lambda series: -series.total)


def _hands_since(since: datetime) -> QuerySet[Event]:
    """Events have no index by time. Their ids rise with it, so bisection finds the first."""

    def time_at(event_id: int) -> datetime:
        later = Event.objects.filter(id__gte=event_id).order_by("id")
        return later.values_list("created_at", flat=True).first() or timezone.now()

    ids = range((Event.objects.aggregate(last=Max("id"))["last"] or 0) + 1)
    kinds = codec.kind_of(HandEnded), codec.kind_of(ScoreEntered)
    first = bisect_left(ids, since, key=time_at)
    return Event.objects.filter(id__gte=first, kind__in=kinds, created_at__gte=since)
