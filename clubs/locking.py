"""Every change to a club locks its row, and checks permissions while it holds the lock.

A caller that needs an existing table's lock as well takes that first, so that none deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from clubs.models import Club, Person, Role
from tables.players import admission
from tables.rules.values import PlayerId, Refused, Translatable
from tables.storage import attempts

MEMBERS_ONLY = Translatable("Only the club’s members can do that.")
FOUNDER_ONLY = Translatable("Only the club’s founder can do that.")


class Deleted(Refused):
    def __init__(self) -> None:
        super().__init__(Translatable("This club has been deleted."))


@contextmanager
def locked_club(club_id: int) -> Iterator[Club]:
    """Lock the club and yield a fresh copy. An exception in the block rolls everything back."""
    with transaction.atomic():
        if not Club.objects.not_deleted().filter(id=club_id).update(revision=F("revision") + 1):
            raise Deleted
        yield Club.objects.get(id=club_id)
        attempts.mark_committing()


@contextmanager
def as_member(me: Person) -> Iterator[Club]:
    """Lock the club for a member's change. Raises Refused for a non-member or a banned player."""
    admission.admit_as_is(PlayerId(me.player_id or ""))
    with locked_club(me.club_id) as club:
        if not club.people.members().filter(id=me.id).exists():
            raise Refused(MEMBERS_ONLY)
        yield club


@contextmanager
def as_founder(me: Person) -> Iterator[Club]:
    with as_member(me) as club:
        require_founder(me)
        yield club


def require_founder(me: Person) -> None:
    if not Person.objects.filter(id=me.id, role=Role.FOUNDER).exists():
        raise Refused(FOUNDER_ONLY)
