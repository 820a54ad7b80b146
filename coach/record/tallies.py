"""Games, wins and scores, counted table by table when a record is read or a table is pruned.

Counting lazily adds no cost to a move, and also covers tables that predate records.
"""

import logging
from collections import Counter
from itertools import takewhile

from django.db.models import Exists, OuterRef

from coach.models import TableTally
from coach.review import history
from tables.models import Player, Table
from tables.modes import MODES
from tables.rules.hand import PERFECT, Variant
from tables.rules.moves import HandEnded
from tables.rules.seating.state import Kind
from tables.rules.values import Event, PlayerId, Value
from tables.storage import codec, results

# One request counts no more than these, and leaves the rest to the next.
MOST_TABLES, MOST_GAMES, MOST_HANDS = 30, 100, 4000

logger = logging.getLogger(__name__)


class Totals(Value, frozen=True):
    games: int
    wins: int
    scores: Counter[str]
    # False if some tables are still to be counted.
    is_complete: bool

    @property
    def hands(self) -> int:
        return self.scores.total()

    @property
    def best_hands(self) -> list[tuple[str, int]]:
        """The three highest scores by name, each with how often it was made."""
        made = [(*_read(key), times) for key, times in self.scores.items()]
        best = sorted(made, key=lambda each: (-each[0], each[1]))[:3]
        return [(name, times) for score, name, times in best if score]


def _read(key: str) -> tuple[int, str]:
    score, _, variant = key.partition(" ")
    is_perfect = int(score) == PERFECT
    return int(score), Variant(variant or Variant.ONE_FOUR).perfect_hand if is_perfect else score


class _Allowance(Value, frozen=True):
    """How many more of each may be counted."""

    games: int
    hands: int

    def spend(self, table: Table, after: int) -> tuple[int, "_Allowance"]:
        """The version up to which it lets the table be counted, and what is then left."""
        endings = _versions(table, after, self.games, *_endings_that_count(table))
        hands = _versions(table, after, self.hands, HandEnded)
        reach = min([table.version, *endings[self.games - 1 :], *hands[self.hands - 1 :]])
        return reach, _Allowance(self.games - len(endings), self.hands - len(hands))


def totals(player: PlayerId) -> Totals:
    tallies = TableTally.objects.filter(player=player)
    counted = tallies.filter(table_id=OuterRef("id"), version__gte=OuterRef("version"))
    stale = Table.objects.filter(~Exists(counted), seats__player=player, deleting=False)
    is_complete = _count(player, list(stale.distinct().order_by("-id")[: MOST_TABLES + 1]))
    scores = Counter[str]()
    for tally in tallies:
        scores.update(tally.scores)
    games, wins = sum(it.games for it in tallies), sum(it.wins for it in tallies)
    return Totals(games, wins, scores, is_complete)


def settle(table: Table) -> None:
    """Updates every player's tally for this table. Call it before deleting the table's events."""
    seated = Player.objects.filter(seats__table=table).distinct()
    for player in seated.values_list("id", flat=True):
        _catch_up(_tally(PlayerId(player), table), table)


def _count(player: PlayerId, tables: list[Table]) -> bool:
    """Gives whether another call would have nothing more to count."""
    allowance, has_advanced = _Allowance(MOST_GAMES, MOST_HANDS), False
    for table in tables[:MOST_TABLES]:
        tally = _tally(player, table)
        reach, left = allowance.spend(table, after=tally.version)
        # Its games and hands are read up to its `version`, so this hides the later ones.
        table.version = reach
        if _catch_up(tally, table):
            allowance, has_advanced = left, True
        if not (allowance.games and allowance.hands):
            return False
    return len(tables) <= MOST_TABLES or not has_advanced


def _versions(table: Table, after: int, most: int, *kinds: type[Event]) -> list[int]:
    events = table.events.filter(kind__in=[codec.kind_of(kind) for kind in kinds])
    later = events.filter(version__gt=after, version__lte=table.version).order_by("version")
    return list(later.values_list("version", flat=True)[:most])


def _endings_that_count(table: Table) -> tuple[type[Event], ...]:
    """Everyone in a game on one phone is a guest, so it is in nobody's record."""
    mode = MODES.get(table.game)
    return mode.endings if mode and mode.game.kind is not Kind.SOLO else ()


def _tally(player: PlayerId, table: Table) -> TableTally:
    key = {"player_id": player, "table_id": table.id}
    return TableTally.objects.filter(**key).first() or TableTally(**key)


def _catch_up(old: TableTally, table: Table) -> bool:
    """Counts up to `table.version`, and gives whether the table could be read.

    It writes totals, and never over later ones, so concurrent calls lose and repeat nothing.
    """
    player = PlayerId(old.player_id)
    try:
        finished = results.finished_at(table) if _endings_that_count(table) else ()
        since = takewhile(lambda result: result.version > old.version, finished)
        placings = [
            placing
            for result in since
            for placing in result.placings
            if placing.player == player and result.version <= table.version
        ]
        scores = Counter(history.scores_at(table, player, after=old.version))
    except (ValueError, LookupError):
        logger.exception("Table %s cannot be read, so it is in nobody's record.", table.code)
        return False
    key = {"player_id": player, "table_id": table.id}
    TableTally.objects.bulk_create([TableTally(**key)], ignore_conflicts=True)
    TableTally.objects.filter(**key, version__lt=table.version).update(
        version=table.version,
        games=old.games + len(placings),
        wins=old.wins + sum(placing.won for placing in placings),
        scores=dict(scores + Counter(old.scores)),
    )
    return True
