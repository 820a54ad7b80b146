"""Audits clubs: seasons must match the games that still exist, and be internally consistent."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Count, Q, Sum

from clubs.models import Club, ClubTable, Game, Placing, Role
from tables.models import Table
from tables.storage import results


def faults_at(table: Table) -> Iterator[str]:
    recorded: defaultdict[int, set[tuple[int, int, bool]]] = defaultdict(set)
    # Skip deleted clubs, whose rows are still being removed in batches.
    placings = Placing.objects.filter(game__table=table, person__club__code__isnull=False)
    for number, seat, total, won in placings.values_list("game__number", "seat", "total", "won"):
        recorded[number].add((seat, total, won))
    is_club_table = ClubTable.objects.filter(table=table).exists()
    if not (recorded or is_club_table):
        return
    try:
        played = list(results.finished_at(table))
    except Exception as error:
        yield f"its games cannot be read ({error!r})"
        return
    for result in played:
        game, stored = f"its game from round {result.number}", recorded.pop(result.number, None)
        if stored is None and is_club_table:
            yield f"{game} is missing from its club's season"
        elif stored and stored != {(it.who.seat, it.total, it.won) for it in result.placings}:
            yield f"{game} has other results in its club's season"
    for number in recorded:
        yield f"a club's season has a game from round {number}, which it never finished"


def faults() -> Iterator[str]:
    games = Game.objects.filter(night__season__club__code__isnull=False, for_chips=True)
    uneven = games.annotate(chips=Sum("placings__total", default=0)).exclude(chips=0)
    for code, game, chips in uneven.values_list("night__season__club__code", "id", "chips"):
        yield f"Club {code}: the nets of game {game} add up to {chips}, not 0."
    founders = Count("people", filter=Q(people__role=Role.FOUNDER))
    for club in Club.objects.not_deleted().annotate(founders=founders).filter(founders=0):
        yield f"Club {club.code}: it has no founder."
