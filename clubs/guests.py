"""The names that a player gave to others: guests on their phone, and players of one-phone games."""

from contextlib import suppress

from clubs.locking import Deleted, locked_club
from clubs.models import Person, Placing
from tables.rules.values import PlayerId
from tables.storage import batches


def erase_names(player: PlayerId, name: str) -> None:
    """Move the results of guests whom this player named to new people called `name`.

    Games in which another player named the same guest keep the original name.
    """
    placings = Placing.objects.filter(named_by=player)
    for guest in Person.objects.filter(placings__in=placings).distinct():
        with batches.then_pausing(), suppress(Deleted), locked_club(guest.club_id) as club:
            erased = club.people.create(name=name, colour=guest.colour)
            placings.filter(person=guest).update(person=erased)
            club.people.filter(id=guest.id, placings=None).delete()
