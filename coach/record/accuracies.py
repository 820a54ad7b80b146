"""Each player's accuracy. It is stored too, so that a club can list all its members' at once."""

import time
from collections.abc import Collection
from contextlib import suppress
from threading import Condition

from cachetools import LRUCache, cached
from django.db import IntegrityError
from django.db.models import OuterRef, Subquery

from coach.models import Record
from coach.review import accuracy, history
from coach.review.accuracy import DECISIONS, Accuracy
from coach.review.instalments import Instalment, Pace, Unfinished
from tables.models import Event, Player
from tables.rules.values import PlayerId, Seconds

# How many hands to load: 200 usually hold enough decisions, unless many are guests' or hinted.
_HANDS = 200, history.AT_A_TIME
# How long one request goes on bringing stored numbers up to date.
MOST_JUDGING: Seconds = 0.3


def of(player: PlayerId, pace: Pace = iter) -> Accuracy | None:
    """Cached until the player's hands change, because judging takes 0.1 s or more."""
    hands = Event.objects.filter(player=player).order_by("-id")
    latest = hands.values_list("created_at", flat=True).first()
    ids = tuple(hands.values_list("id", flat=True)[: _HANDS[-1]])
    return _judged(player, pace, version=hash((latest, ids))) if latest else None


def to_compare(players: Collection[str], *, refresh: bool) -> dict[str, int]:
    """The numbers of those who have made enough decisions. Some may be out of date until a later
    call, and all stay as they were stored unless it is to `refresh` them.
    """
    hands = Event.objects.filter(player=OuterRef("id")).order_by("-id")
    rows = Player.objects.filter(id__in=players).annotate(latest=Subquery(hands.values("id")[:1]))
    stored = list(rows.values_list("id", "latest", "record__judged_to", "record__accuracy"))
    numbers = {player: number for player, _, _, number in stored}
    until, pace = time.thread_time() + MOST_JUDGING, Instalment()
    for player, latest, judged_to, _ in stored if refresh else ():
        if latest != judged_to and time.thread_time() < until:
            # The player may be forgotten meanwhile.
            with suppress(Unfinished, IntegrityError):
                numbers[player] = _store(PlayerId(player), latest, pace)
    return {player: number for player, number in numbers.items() if number is not None}


def _store(player: PlayerId, latest: int | None, pace: Pace) -> int | None:
    found = of(player, pace)
    number = found.number if found and found.decisions >= accuracy.ENOUGH else None
    Record.objects.update_or_create({"accuracy": number, "judged_to": latest}, player_id=player)
    return number


@cached(LRUCache(4096), key=lambda player, pace, version: (player, version), condition=Condition())
def _judged(player: PlayerId, pace: Pace, version: int) -> Accuracy | None:
    for count in _HANDS:
        hands = history.latest(player, count, pace)
        found = accuracy.beside_the_bots(pace(hands))
        if len(hands) < count or (found and found.decisions == DECISIONS):
            break
    return found
