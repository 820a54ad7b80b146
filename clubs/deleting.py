"""Deleting a club: it is marked as deleted at once, and its rows are then removed in batches."""

from functools import partial

from django.db import transaction

from clubs.models import Club, Game, Night, Person, Placing, Role
from tables.storage import batches


def delete(club: Club) -> None:
    """The caller must hold the club's lock. An open table continues as a private table."""
    club.code, club.former_codes, club.token = None, [], f"deleted {club.id}"
    club.save()
    club.people.exclude(role=Role.GUEST).update(role=Role.GUEST)
    club.tables.all().delete()
    transaction.on_commit(partial(_delete_rows, club.id))


def delete_leftovers() -> None:
    for club_id in Club.objects.filter(code__isnull=True).values_list("id", flat=True):
        _delete_rows(club_id)


def _delete_rows(club_id: int) -> None:
    batches.delete(Placing.objects.filter(person__club=club_id))
    batches.delete(Game.objects.filter(night__season__club=club_id))
    batches.delete(Night.objects.filter(season__club=club_id))
    batches.delete(Person.objects.filter(club=club_id))
    Club.objects.filter(id=club_id).delete()
