"""Founding a club, and the founder's actions. An action that raises Refused changes nothing."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from clubs import deleting, links, membership
from clubs.locking import as_founder
from clubs.models import Club, Person, Role
from clubs.schedule import Schedule
from tables import profile
from tables.models import Revocation
from tables.players import admission, profiles
from tables.rules.parsing import read_name
from tables.rules.seating.commands import UpdateProfile
from tables.rules.seating.state import AVATARS
from tables.rules.values import PlayerId, Refused

NAME_LENGTH = 30
_NEXT_NIGHT_WITHIN = timedelta(days=366)


def found(player: PlayerId, own_name: str, club_name: str, token: str = "") -> Club:
    """`token` is an idempotency key: a form sent twice, even concurrently, founds one club."""
    token_hash = hashlib.sha256(f"{player}:{token or secrets.token_hex()}".encode()).hexdigest()
    if earlier := Club.objects.filter(token=token_hash).first():
        return earlier
    own_name, club_name = read_name(own_name), _validated_name(club_name, player)
    membership.require_room_for_a_club(player)
    profiles.count_if_new(player)
    try:
        with transaction.atomic():
            founder = profiles.save(player, own_name)
            club = Club.objects.create(
                name=club_name, crest=founder.avatar, code=links.new_code(), token=token_hash
            )
            club.people.create(player_id=founder.id, role=Role.FOUNDER)
            club.seasons.create(number=1)
    except IntegrityError:
        return Club.objects.get(token=token_hash)
    profile.update_seats(player, UpdateProfile(own_name))
    return club


def read_club_name(typed: str) -> str:
    return read_name(typed, NAME_LENGTH)


def rename(me: Person, typed: str | None, crest: str | None) -> None:
    """An argument that is None leaves its field unchanged."""
    if crest not in (*AVATARS, None):
        raise Refused("That is not one of the crests.")
    name = None if typed is None else _validated_name(typed, PlayerId(me.player_id or ""))
    _update_club(me, name=name or F("name"), crest=crest or F("crest"))


def require_approval(me: Person, required: bool) -> None:
    _update_club(me, needs_approval=required)


def set_nights(me: Person, schedule: Schedule) -> None:
    """Saving the form as it is offered changes nothing, from whichever time zone."""
    with as_founder(me) as club:
        old = club.schedule
        if (schedule.start, schedule.weeks) != (old.usual_night_after(timezone.now()), old.weeks):
            _require_soon(schedule.start)
            _save_schedule(club, old.followed_by(schedule))


def clear_nights(me: Person) -> None:
    with as_founder(me) as club:
        _save_schedule(club, Schedule())


def change_night(me: Person, day: date, at: datetime | None) -> None:
    """Moves one night of a series or, with None, skips it."""
    with as_founder(me) as club:
        if at != club.schedule.regular(day):
            _require_soon(at)
        _save_schedule(club, club.schedule.with_night(day, at))


def change_rules(me: Person, options: dict[str, Any], away_minutes: int | None) -> None:
    """Settings that are not given stay unchanged."""
    with as_founder(me) as club:
        club.rules = msgspec.to_builtins(club.options.but(**options))
        club.away_minutes = away_minutes or club.away_minutes
        club.save()


def replace_link(me: Person, code: str) -> Club:
    """Does nothing unless `code` is the current link, so a double tap replaces it only once."""
    with as_founder(me) as club:
        if club.code == code:
            set_link(club, links.new_code())
            Revocation.record(Revocation.Kind.CLUB_LINK, code)
    return club


def set_link(club: Club, code: str, also_former: Iterable[str] = ()) -> None:
    club.code, club.former_codes = code, sorted({*club.former_codes, *also_former, club.code})
    club.save()
    # Drop join requests, or the requesters would see the new link in their Clubs tab.
    club.people.asking().update(role=Role.GUEST)


def begin_season(me: Person, number: int) -> None:
    with as_founder(me) as club:
        season = club.season
        if season.number == number:
            return
        if season.number != number - 1:
            raise Refused("The season has changed since this page was opened.")
        if not season.nights.exists():
            raise Refused(
                "Nothing has been played in Season {number} yet, so it is still new.",
                number=season.number,
            )
        club.seasons.create(number=number)


def delete(me: Person) -> None:
    with as_founder(me) as club:
        deleting.delete(club)


def _require_soon(when: datetime | None) -> None:
    if when and not timezone.now() < when < timezone.now() + _NEXT_NIGHT_WITHIN:
        raise Refused("The night must be in the coming year.")


def _save_schedule(club: Club, schedule: Schedule) -> None:
    # The sequence keeps up with the clock, so that it still rises after a restore.
    minutes = (timezone.now() - club.created_at) // timedelta(minutes=1)
    sequence = max(club.schedule.sequence + 1, minutes)
    club.nights = msgspec.to_builtins(schedule.but(sequence=sequence), str_keys=True)
    club.save()


def _validated_name(typed: str, player: PlayerId) -> str:
    if not typed.strip():
        raise Refused("Give the club a name.")
    name = read_club_name(typed)
    admission.admit(player, name)
    return name


def _update_club(me: Person, **fields: object) -> None:
    with as_founder(me) as club:
        Club.objects.filter(id=club.id).update(**fields)
