"""Changing a player's name, colour or avatar, in their profile and wherever they sit."""

import logging
from contextlib import suppress

from asgiref.sync import async_to_sync

from tables.live import dispatch
from tables.players import profiles
from tables.players.profiles import Profile
from tables.rules.parsing import read_name
from tables.rules.seating.commands import UpdateProfile
from tables.rules.seating.state import AVATARS, COLOURS
from tables.rules.values import PlayerId, Refused

logger = logging.getLogger(__name__)


def rename(player_id: PlayerId, typed_name: str) -> Profile:
    """Store the player under that name, at every table where they sit. Raises Refused."""
    name = read_name(typed_name)
    profiles.count_if_new(player_id)
    player = profiles.save(player_id, name)
    update_seats(player_id, UpdateProfile(player.name))
    return player


def set_colour(player_id: PlayerId, colour: str) -> None:
    """Store the colour of the player's dice, and use it wherever it is free. Raises Refused."""
    if colour not in COLOURS:
        raise Refused("That is not one of the colours.")
    profiles.admit_and_count(player_id)
    profiles.store(player_id, colour=colour)
    update_seats(player_id, UpdateProfile(colour=colour))


def set_avatar(player_id: PlayerId, avatar: str) -> None:
    """Store the player's avatar, and show it wherever they sit. Raises Refused."""
    if avatar not in AVATARS:
        raise Refused("That is not one of the avatars.")
    profiles.admit_and_count(player_id)
    profiles.store(player_id, avatar=avatar)
    update_seats(player_id, UpdateProfile(avatar=avatar))


def update_seats(player_id: PlayerId, command: UpdateProfile) -> None:
    """Sends the profile to each of the player's tables. Sending it again is harmless."""
    for code in profiles.seats_of(player_id):
        try:
            with suppress(Refused):
                async_to_sync(dispatch.play)(code, command, player_id)
        except Exception:
            logger.exception("Table %s missed a change to a profile.", code)
