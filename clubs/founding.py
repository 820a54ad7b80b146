"""Founding a club, and what its founder decides. Each raises Refused, and then changes nothing."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from clubs import deleting, links, membership
from clubs.locking import as_founder
from clubs.models import Club, Person, Role
from tables import profile
from tables.models import Revocation
from tables.players import admission, profiles
from tables.rules.parsing import read_name
from tables.rules.seating.commands import UpdateProfile
from tables.rules.seating.state import AVATARS
from tables.rules.values import PlayerId, Refused

NAME_LENGTH = 30
_PLANS_AHEAD = timedelta(days=366)


def found(player: PlayerId, own_name: str, club_name: str, token: str = "") -> Club:
    """A form that is sent twice has one `token`, and founds one club however the two overlap."""
    once = hashlib.sha256(f"{player}:{token or secrets.token_hex()}".encode()).hexdigest()
    if earlier := Club.objects.filter(token=once).first():
        return earlier
    own_name, club_name = read_name(own_name), _allowed(club_name, player)
    membership.require_room_for_a_club(player)
    profiles.count_if_new(player)
    try:
        with transaction.atomic():
            founder = profiles.save(player, own_name)
            club = Club.objects.create(
                name=club_name, crest=founder.avatar, code=links.new_code(), token=once
            )
            club.people.create(player=founder, role=Role.FOUNDER)
            club.seasons.create(number=1)
    except IntegrityError:
        return Club.objects.get(token=once)
    profile.update_seats(player, UpdateProfile(own_name))
    return club


def read_club_name(typed: str) -> str:
    return read_name(typed, NAME_LENGTH)


def rename(me: Person, typed: str | None, crest: str | None) -> None:
    """What is None stays as it is."""
    if crest not in (*AVATARS, None):
        raise Refused("That is not one of the crests.")
    name = None if typed is None else _allowed(typed, PlayerId(me.player_id or ""))
    _set(me, name=name or F("name"), crest=crest or F("crest"))


def require_approval(me: Person, required: bool) -> None:
    _set(me, needs_approval=required)


def set_next_night(me: Person, when: datetime | None) -> None:
    if when and not timezone.now() < when < timezone.now() + _PLANS_AHEAD:
        raise Refused("The next night must be in the coming year.")
    _set(me, next_night=when)


def change_rules(me: Person, options: dict[str, Any], away_minutes: int | None) -> None:
    """Those that are not given stay as they are."""
    with as_founder(me) as club:
        club.rules = msgspec.to_builtins(club.options.but(**options))
        club.away_minutes = away_minutes or club.away_minutes
        club.save()


def replace_link(me: Person, code: str) -> Club:
    """`code` is the one to replace, so a second tap replaces nothing."""
    with as_founder(me) as club:
        if club.code == code:
            set_link(club, links.new_code(), previous=code)
            Revocation.record(Revocation.Kind.CLUB_LINK, code)
    return club


def set_link(club: Club, code: str, previous: str) -> None:
    club.code, club.previous_code = code, previous
    club.save()
    # Requests are dropped, or their senders would find the new link in their Clubs tab.
    club.people.asking().update(role=Role.GUEST)


def begin_season(me: Person, number: int) -> None:
    with as_founder(me) as club:
        season = club.season
        if season.number == number:
            return
        if season.number != number - 1:
            raise Refused("The season has changed since this page was opened.")
        if not season.nights.exists():
            raise Refused(f"Nothing has been played in {season} yet, so it is still new.")
        club.seasons.create(number=number)


def delete(me: Person) -> None:
    with as_founder(me) as club:
        deleting.delete(club)


def _allowed(typed: str, player: PlayerId) -> str:
    if not typed.strip():
        raise Refused("Give the club a name.")
    name = read_club_name(typed)
    admission.admit(player, name)
    return name


def _set(me: Person, **fields: object) -> None:
    with as_founder(me) as club:
        Club.objects.filter(id=club.id).update(**fields)
