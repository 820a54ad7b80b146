"""Finds the rivals' totals for hands that were stored without them, in their tables' events."""

from bisect import bisect_left
from functools import cache
from operator import itemgetter

from tables.friends.rules.events import OptionsSet, Result, RoundPlayed
from tables.friends.rules.state import Options
from tables.models import Event
from tables.rules import values
from tables.rules.moves import HandEnded, Race
from tables.storage import codec

_Rows = list[tuple[int, str, int]]


class OldRaces:
    """It reads each table once, however many of its hands are asked about."""

    def __init__(self) -> None:
        self._rows = cache(_rows)

    def race_of(self, ended: HandEnded, table: int, game: str, version: int) -> Race | None:
        """None if the hand's round was never recorded, or had no rival in it."""
        rounds, settings = self._rows(table, RoundPlayed), self._rows(table, OptionsSet)
        following = rounds[bisect_left(rounds, version, key=itemgetter(0)) :][:1]
        chosen = settings[: bisect_left(settings, version, key=itemgetter(0))][-1:]
        match [codec.load_event(game, *row[1:]) for row in (*following, *chosen)]:
            case [RoundPlayed(results=results), OptionsSet(options=options)] if options.race:
                return _race(ended, results, options)
        return None


def _race(ended: HandEnded, results: tuple[Result, ...], options: Options) -> Race | None:
    """A round's record has each player's total after it, in their order of play."""
    hands = [(result.who.seat, result.hand) for result in results]
    if (ended.who.seat, ended.hand) not in hands:
        return None
    place = hands.index((ended.who.seat, ended.hand))
    mine, *later = (
        options.target - result.total + result.hand.score
        for result in results[place:]
        if result.lost != "left" or result is results[place]
    )
    earlier = [options.target - result.total for result in results[:place] if not result.lost]
    race = Race(mine, (*later, *earlier), len(later) if options.equal_turns else None)
    is_possible = options.equal_turns or min(mine, *race.rivals, 1) > 0
    return race if race.rivals and is_possible else None


def _rows(table: int, kind: type[values.Event]) -> _Rows:
    events = Event.objects.filter(table=table, kind=codec.kind_of(kind))
    return list(events.order_by("version", "position").values_list("version", "data", "format"))
