"""Adding a player who shares a phone, and the commands that only a one-phone game has."""

from itertools import count

from tables.friends.rules import pot
from tables.friends.rules.commands import PlaceBefore
from tables.friends.rules.state import FriendsTable
from tables.rules.context import MoveContext
from tables.rules.parsing import read_name
from tables.rules.seating import appearance, membership
from tables.rules.seating.commands import NamePlayer
from tables.rules.seating.readiness import why_not_start
from tables.rules.seating.state import NUMBERED, Stage
from tables.rules.values import Refused


def add_player(table: FriendsTable, typed: str | None, context: MoveContext) -> FriendsTable:
    seating = table.seating
    taken = {seat.who.name for seat in seating.seats}
    numbered = (NUMBERED.format(number=number) for number in count(len(seating.seats) + 1))
    name = next(n for n in numbered if n not in taken) if typed is None else read_name(typed)
    return table.but(seating=membership.add(seating, name, None, table.stage, context))


def name_player(table: FriendsTable, command: NamePlayer, context: MoveContext) -> FriendsTable:
    table.seating.require_host(context.sender)
    seat = table.seating.seat(command.seat)
    if seat.who.bot:
        raise Refused("A bot keeps its name.")
    if command.name == command.shown:
        return table
    return table.but(
        seating=appearance.rename(table.seating, seat, read_name(command.name), context)
    )


def place_before(table: FriendsTable, command: PlaceBefore, context: MoveContext) -> FriendsTable:
    seating = table.seating
    seating.require_host(context.sender)
    if table.stage is not Stage.WAITING_ROOM:
        raise Refused("The order can only be changed before the game.")
    moved, other = seating.seat(command.seat), seating.seat(command.other)
    if seating.order.index(moved.id) <= seating.order.index(other.id):
        return table
    seats = [seat for seat in seating.seats if seat != moved]
    seats.insert(seats.index(other), moved)
    return table.but(seating=seating.but(seats=tuple(seats)))


def next_round(table: FriendsTable, round_id: int, context: MoveContext) -> FriendsTable:
    table.seating.require_host(context.sender)
    if table.stage is not Stage.BETWEEN_ROUNDS or round_id != table.round_id:
        raise Refused("The game has moved on since that tap.")
    if reason := why_not_start(table.seating, table.stage):
        raise reason
    return pot.begin(table, context)


def last_names(table: FriendsTable) -> list[str]:
    """The names of the people who were still playing when this table closed."""
    gone = table.seating.absent.values()
    return [each.who.name for each in gone if each.why == "left" and not each.who.bot]
