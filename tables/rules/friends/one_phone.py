"""What only one phone does: its holder names the players, and starts each round."""

from itertools import count

from tables.rules.friends import pot
from tables.rules.friends.commands import NamePlayer
from tables.rules.friends.state import FriendsTable
from tables.rules.occasion import Occasion
from tables.rules.seating import door, looks
from tables.rules.seating.readiness import why_not_start
from tables.rules.seating.state import Stage
from tables.rules.typed import read_name
from tables.rules.values import Refused


def add_player(table: FriendsTable, typed: str | None, occasion: Occasion) -> FriendsTable:
    seating = table.seating
    taken = {seat.who.name for seat in seating.seats}
    numbered = (f"Player {number}" for number in count(len(seating.seats) + 1))
    name = next(n for n in numbered if n not in taken) if typed is None else read_name(typed)
    return table.but(seating=door.add(seating, name, None, table.stage, occasion))


def name_player(table: FriendsTable, command: NamePlayer, occasion: Occasion) -> FriendsTable:
    table.seating.require_host(occasion.sender)
    seat = table.seating.seat(command.seat)
    if seat.who.bot:
        raise Refused("A bot keeps its name.")
    return table.but(seating=looks.rename(table.seating, seat, read_name(command.name), occasion))


def next_round(table: FriendsTable, round_id: int, occasion: Occasion) -> FriendsTable:
    table.seating.require_host(occasion.sender)
    if table.stage is not Stage.BETWEEN_ROUNDS or round_id != table.round_id:
        raise Refused("The game has moved on since that tap.")
    if reason := why_not_start(table.seating, table.stage):
        raise Refused(reason)
    return pot.begin(table, occasion)


def last_names(table: FriendsTable) -> list[str]:
    """Who was still playing when this game closed."""
    gone = table.seating.absent.values()
    return [each.who.name for each in gone if each.why == "left" and not each.who.bot]
