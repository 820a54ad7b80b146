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
from tables.rules.hand import PERFECT, Variant
from tables.rules.values import PlayerId, Value
from tables.storage import results

# One request counts at most this many tables, and leaves the rest to later requests.
AT_A_TIME = 100

logger = logging.getLogger(__name__)


class Totals(Value, frozen=True):
    games: int
    wins: int
    scores: Counter[str]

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


def totals(player: PlayerId) -> Totals:
    tallies = TableTally.objects.filter(player=player)
    counted = tallies.filter(table_id=OuterRef("id"), version__gte=OuterRef("version"))
    stale = Table.objects.filter(~Exists(counted), seats__player=player, deleting=False)
    for table in stale.distinct().order_by("-id")[:AT_A_TIME]:
        _catch_up(player, table)
    scores = Counter[str]()
    for tally in tallies:
        scores.update(tally.scores)
    return Totals(sum(it.games for it in tallies), sum(it.wins for it in tallies), scores)


def settle(table: Table) -> None:
    """Updates every player's tally for this table. Call it before deleting the table's events."""
    seated = Player.objects.filter(seats__table=table).distinct()
    for player in seated.values_list("id", flat=True):
        _catch_up(PlayerId(player), table)


def _catch_up(player: PlayerId, table: Table) -> None:
    """Writes totals, not increments, so that concurrent calls count nothing twice."""
    key = {"player_id": player, "table_id": table.id}
    old = TableTally.objects.filter(**key).first() or TableTally(**key)
    try:
        since = takewhile(lambda result: result.version > old.version, results.finished_at(table))
        placings = [
            placing
            for result in since
            for placing in result.placings
            if placing.player == player and result.version <= table.version
        ]
        scores = Counter(history.scores_at(table, player, after=old.version))
        new = TableTally(
            **key,
            version=table.version,
            games=old.games + len(placings),
            wins=old.wins + sum(placing.won for placing in placings),
            scores=dict(scores + Counter(old.scores)),
        )
    except (ValueError, LookupError):
        logger.exception("Table %s cannot be read, so it is in nobody's record.", table.code)
        return
    TableTally.objects.bulk_create(
        [new],
        update_conflicts=True,
        unique_fields=["player", "table_id"],
        update_fields=["version", "games", "wins", "scores"],
    )
