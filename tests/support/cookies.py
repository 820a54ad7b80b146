"""Whose cookies these are."""

from tables.players.cookies import device_id


def player_id(cookies):
    """The player that a browser began as, who has the id of that first device."""
    return device_id(cookies)
