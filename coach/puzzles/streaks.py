"""A streak: the days in a row that a player's finished Dailies count for."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise

from coach.models import Daily
from coach.puzzles import days
from coach.puzzles.days import ONE_DAY
from tables.language.current import ngettext
from tables.players import zones
from tables.rules.values import PlayerId, Value

KEY_OFFER_STREAK = 3
# A flight that goes this far east may take a whole date with it.
LONG_HAUL = timedelta(hours=6)


class Streak(Value, frozen=True):
    days: frozenset[date]
    current: int
    longest: int


def of(player: PlayerId, offset: timedelta = zones.FURTHEST_BEHIND) -> Streak:
    """Without the player's offset from UTC, a streak lasts until it has ended everywhere."""
    today = days.today_at(offset)
    finished = Daily.objects.filter(player=player, score__isnull=False).values_list(
        "day", "counts_for", "utc_offset", "in_streak", named=True
    )
    visits = sorted(
        (each.counts_for, timedelta(minutes=each.utc_offset))
        for each in finished
        if each.counts_for and each.utc_offset is not None
    )
    played = {day for day, _ in visits}
    # A day whose Daily was finished early has none left to play, and counts once it has come.
    so_far = max({today, *played, *(each.day for each in finished if not each.counts_for)})
    played |= {each.day for each in finished if each.in_streak and each.day <= so_far}
    played |= set(_flown_over([*visits, (today, offset)]))
    runs: dict[date, int] = {}
    for day in sorted(played):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    alive = (run for day, run in runs.items() if day >= today - ONE_DAY)
    return Streak(frozenset(runs), max(alive, default=0), max(runs.values(), default=0))


def possessions(player: PlayerId) -> list[str]:
    current = of(player).current
    phrase = ngettext("Your streak of {count} day", "Your streak of {count} days", current)
    return [phrase.format(count=current)] if current >= KEY_OFFER_STREAK else []


def _flown_over(visits: list[tuple[date, timedelta]]) -> Iterator[date]:
    for (left, west), (landed, east) in pairwise(visits):
        if landed - left == 2 * ONE_DAY and east - west >= LONG_HAUL:
            yield left + ONE_DAY
