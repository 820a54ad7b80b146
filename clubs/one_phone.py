"""Games that a member ran on their own phone, and adds to the season under members' names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from django.db import IntegrityError

from clubs import recording
from clubs.locking import as_member, require_founder
from clubs.models import Game, Night, Person
from tables.friends.rules.game import OnePhoneGame
from tables.models import Table
from tables.models.tables import Tables
from tables.rules.results import Result
from tables.rules.values import Refused, SeatId
from tables.storage import results

MOST_OFFERED = 10


def addable(me: Person) -> list[tuple[Table, Result]]:
    """The member's latest finished one-phone games that are not yet in any season."""
    latest = list(islice(_finished(me), MOST_OFFERED))
    added = Game.objects.filter(table__in=[table for table, _ in latest])
    taken = set(added.values_list("table", "number"))
    return [(table, result) for table, result in latest if (table.id, result.number) not in taken]


def find(me: Person, code: str, number: int) -> tuple[Table, Result]:
    for table in _tables(me).filter(code=code):
        for result in results.finished_at(table):
            if result.number == number:
                return table, result
    raise Refused("That is not a finished game on this phone.")


def add(me: Person, table: Table, result: Result, members: Mapping[SeatId, int]) -> Night:
    """`members` maps each member's seat to their Person id. Adding a game twice has no effect."""
    if len(set(members.values())) < len(members):
        raise Refused("A member can be matched to only one name.")
    with as_member(me) as club:
        if earlier := Game.objects.filter(table=table, number=result.number, added_by=me).first():
            return earlier.night
        people = club.people.members().in_bulk(members.values())
        if len(people) < len(members):
            raise Refused("One of those is no longer a member. Reload the page.")
        matched = {seat: people[person] for seat, person in members.items()}
        try:
            return recording.record(club, table, result, matched, added_by=me).night
        except IntegrityError:
            raise Refused("That game is in another club’s season already.") from None


def take_out(me: Person, game_id: int) -> None:
    """For a game that was added by mistake. It can then be added again."""
    with as_member(me) as club:
        game = Game.objects.filter(night__season__club=club, id=game_id).first()
        if game is None:
            return
        if game.added_by_id is None:
            raise Refused("A game at the club’s own table stays in its season.")
        if game.added_by_id != me.id:
            require_founder(me)
        game.delete()
        Night.objects.filter(id=game.night_id, games=None).delete()
        club.people.filter(player=None, placings=None, added=None).delete()


def _tables(me: Person) -> Tables:
    theirs = Table.objects.filter(game=OnePhoneGame.name, seats__player=me.player_id)
    return theirs.filter(deleting=False).distinct().order_by("-id")


def _finished(me: Person) -> Iterator[tuple[Table, Result]]:
    for table in _tables(me)[:MOST_OFFERED]:
        # Skip an unreadable table, so that the others are still listed.
        with suppress(ValueError):
            yield from ((table, result) for result in results.finished_at(table))
