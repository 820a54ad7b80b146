"""Club membership. An action that raises Refused changes nothing."""

from contextlib import suppress
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from clubs import deleting
from clubs.locking import Deleted, as_founder, locked_club
from clubs.models import Club, Person, Role
from tables import profile
from tables.language import formats
from tables.language.current import gettext as _
from tables.models import Revocation
from tables.players import limits, profiles
from tables.rules.parsing import read_name
from tables.rules.seating.commands import UpdateProfile
from tables.rules.values import PlayerId, Refused
from tables.storage import batches


def roles_of(player: PlayerId) -> QuerySet[Person]:
    """The player's Person rows in the clubs that they belong to or have asked to join."""
    return Person.objects.filter(player=player).exclude(role=Role.GUEST)


def places_of(player: PlayerId) -> list[str]:
    """A phrase for each of the player's clubs, for the list of what they lose with their device."""
    names = Person.objects.members().filter(player=player).values_list("club__name", flat=True)
    return [_("Your place in {club}").format(club=formats.isolated(name)) for name in names]


def require_room_for_a_club(player: PlayerId) -> None:
    limits.require_room("clubs_a_player", roles_of(player).count())


def must_ask(club: Club, me: Person | None) -> bool:
    return club.needs_approval or bool(me and me.barred)


def join(club_id: int, player: PlayerId, typed_name: str) -> None:
    """Become a member, or ask to."""
    name = read_name(typed_name)
    profiles.count_if_new(player)
    with locked_club(club_id) as club:
        me, _is_new = club.people.get_or_create(player_id=profiles.save(player, name).id)
        role = Role.ASKING if must_ask(club, me) else Role.MEMBER
        if not me.is_member and me.role != role:
            if not me.is_asking:
                require_room_for_a_club(player)
            _require_room_for_member(club)
            if role == Role.ASKING:
                limits.require_room("requests_a_club", club.people.asking().count())
            _set_role(me, role)
    profile.update_seats(player, UpdateProfile(name))


def let_in(me: Person, person_id: int) -> None:
    with as_founder(me) as club:
        person = club.people.exclude(role=Role.GUEST).filter(id=person_id).first()
        if person is None:
            raise Refused("That request is no longer open.")
        if person.is_asking:
            _require_room_for_member(club)
            person.barred = False
            _set_role(person, Role.MEMBER)


def turn_down(me: Person, person_id: int) -> None:
    with as_founder(me) as club:
        if club.people.members().filter(id=person_id).exists():
            raise Refused("They have been let in already.")
        club.people.asking().filter(id=person_id).update(role=Role.GUEST, barred=True)


def remove(me: Person, person_id: int) -> None:
    with as_founder(me) as club:
        if person_id == me.id:
            raise Refused("You cannot remove yourself. Leave the club instead.")
        if person := club.people.members().filter(id=person_id).first():
            person.barred = True
            _set_role(person, Role.GUEST)
            Revocation.record(Revocation.Kind.MEMBER, f"{club.token} {person.player_id}")


def hand_over(me: Person, person_id: int) -> None:
    with as_founder(me) as club:
        if not club.people.members().filter(id=person_id).exists():
            raise Refused("Only a member can take the club over.")
        club.people.filter(id=me.id).update(role=Role.MEMBER)
        club.people.filter(id=person_id).update(role=Role.FOUNDER)


def heir(club: Club) -> Person | None:
    """Who takes over if the founder goes."""
    return club.people.members().filter(role=Role.MEMBER).first()


def ending_with(player: PlayerId) -> list[Club]:
    """The clubs whose last member they are, which are deleted if they leave."""
    founded = Club.objects.filter(people__player=player, people__role=Role.FOUNDER)
    return [club for club in founded.order_by("id") if heir(club) is None]


def leave(me: Person) -> None:
    """Leave the club, or withdraw a request. If the last member leaves, it is deleted."""
    with locked_club(me.club_id) as club:
        _step_down(club, me.id)


def forget(player: PlayerId, no_name: str) -> None:
    """Anonymise the player. Their results stay in every season, under a guest called `no_name`."""
    for person in Person.objects.filter(player=player):
        with batches.then_pausing(), suppress(Deleted), locked_club(person.club_id) as club:
            _step_down(club, person.id)
            row = club.people.filter(id=person.id)
            key = Person.key_of_forgotten(player)
            # A banned browser keeps its id, and so can be forgotten twice.
            club.people.filter(key=key).update(key="")
            row.update(player=None, key=key, name=no_name, barred=False)
            row.filter(placings=None, added=None).delete()
    # If a process died while deleting a club, its leftover rows still refer to the player.
    if Person.objects.filter(player=player).exists():
        deleting.delete_leftovers()


def lapse_requests(before: datetime) -> None:
    stale = Person.objects.filter(role=Role.ASKING, since__lt=before)
    batches.write_in_batches(
        stale, lambda people: people.filter(role=Role.ASKING).update(role=Role.GUEST)
    )


def _require_room_for_member(club: Club) -> None:
    limits.require_room("members_a_club", club.people.members().count())


def _set_role(person: Person, role: Role) -> None:
    person.role, person.since = role, timezone.now()
    person.save()


def _step_down(club: Club, person_id: int) -> None:
    club.people.filter(id=person_id).update(role=Role.GUEST)
    if club.people.filter(role=Role.FOUNDER).exists():
        return
    if successor := heir(club):
        club.people.filter(id=successor.id).update(role=Role.FOUNDER)
    else:
        deleting.delete(club)
