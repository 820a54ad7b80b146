"""The ways in: opening a table, and taking a seat at one."""

from asgiref.sync import async_to_sync

from tables import players
from tables.live import path, presence, store
from tables.models import Table
from tables.rules.codes import read_code, spaced
from tables.rules.seating.commands import Join
from tables.rules.values import PlayerId, Refused


def known_code(typed: str) -> str:
    code = read_code(typed)
    if not Table.objects.filter(code=code).exists():
        raise Refused(f"No table has the code {spaced(code)}.")
    return code


def open_table(game: str, player_id: PlayerId, typed_name: str) -> str:
    player = players.sign(player_id, typed_name)
    return store.create(game, Join(player.name, player.colour), player_id)


def join_table(code: str, player_id: PlayerId, typed_name: str) -> None:
    player = players.sign(player_id, typed_name)
    async_to_sync(path.play)(code, Join(player.name, player.colour), player_id)
    # The page that they joined from may be connected already.
    async_to_sync(path.commit)(presence.take_attendance, code)
