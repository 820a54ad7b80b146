"""The ways in: opening a table, and taking a seat at one."""

from typing import Any

from asgiref.sync import async_to_sync
from django.db import transaction

from tables import gate, limits, players
from tables.live import clock, lookup, path, presence, snapshots, store
from tables.live.store import Update
from tables.models import Table
from tables.modes import MODES, Mode
from tables.rules.codes import read_code
from tables.rules.friends.commands import AddPlayer
from tables.rules.seating.commands import Join, Restyle
from tables.rules.typed import read_name
from tables.rules.values import PlayerId


def known_code(typed: str, player_id: PlayerId | None) -> str:
    code = read_code(typed)
    lookup.table_id(code, player_id, limits.network())
    return code


def open_table(game: str, player_id: PlayerId, typed_name: str) -> str:
    mode = MODES[game]
    code = players.seat_at(game, player_id) if mode.resumes else None
    if code is None:
        limits.require_room("seats_a_player", len(players.seats_of(player_id)))
        limits.spend("new_tables_an_hour", player_id)
    player = players.sign(player_id, typed_name)
    if code:
        return code
    if mode.company is None:
        return store.create(game, Join(player.name, player.colour), player_id)
    first, *others = _last_company(mode, player_id) or [player.name]
    code = store.create(game, Join(first, player.colour), player_id)
    for command in [AddPlayer(name) for name in others] or [AddPlayer()]:
        store.apply(code, command, player_id)
    return code


def join_table(code: str, player_id: PlayerId, typed_name: str) -> None:
    name = read_name(typed_name)
    limits.require_room("seats_a_player", len(set(players.seats_of(player_id)) - {code}))
    players.count_if_new(player_id)
    async_to_sync(path.commit)(_join, code, player_id, name)
    players.restyle_at_tables(player_id, Restyle(name))
    # The page that they joined from may be connected already.
    async_to_sync(path.commit)(presence.take_attendance, code)


def _last_company(mode: Mode[Any], player_id: PlayerId) -> list[str]:
    """The names at the player's last table of this game, if they are still allowed."""
    last = Table.objects.filter(game=mode.game.name, seats__player=player_id).last()
    try:
        names = mode.company(snapshots.state_of(last)) if mode.company and last else []
    except ValueError:
        return []  # One that cannot be read must not stand in the way of every new table.
    return [name for name in names if gate.admits(player_id, name)]


def _join(code: str, player_id: PlayerId, name: str) -> Update | None:
    """In one transaction, so that a table that refuses them leaves the player as they were."""
    now = clock.now()
    with transaction.atomic():
        row = store.lock(code)
        player = players.save(player_id, name)
        return store.apply_to(row, Join(player.name, player.colour), player_id, now)
