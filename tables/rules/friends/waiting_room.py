"""The waiting room: the host's choices, and the start."""

from tables.rules.friends import pot, race
from tables.rules.friends.commands import SetOptions
from tables.rules.friends.events import AwayClockSet, OptionsSet
from tables.rules.friends.state import ANTES, TARGETS, FriendsTable, WaitingRoom
from tables.rules.lows_goes import lows_goes
from tables.rules.occasion import Occasion
from tables.rules.seating.readiness import clear_ready, why_not_start
from tables.rules.seating.state import AWAY_MINUTES
from tables.rules.typed import read_number
from tables.rules.values import Refused


def set_options(table: FriendsTable, command: SetOptions, occasion: Occasion) -> FriendsTable:
    _require_host_before_the_start(table, occasion)
    if command.ante is not None:
        command = command.but(ante=read_number(command.ante, ANTES, "The ante"))
    if command.target is not None:
        command = command.but(target=read_number(command.target, TARGETS, "The target"))
    options = table.options.but(**command.given())
    if options == table.options:
        return table
    occasion.tell(OptionsSet(options))
    return table.but(options=options, seating=clear_ready(table.seating))


def set_away_clock(table: FriendsTable, minutes: int, occasion: Occasion) -> FriendsTable:
    _require_host_before_the_start(table, occasion)
    if minutes not in AWAY_MINUTES:
        raise Refused("The away clock can be {}, {} or {} minutes.".format(*AWAY_MINUTES))
    if 60 * minutes == table.seating.away_after:
        return table
    occasion.tell(AwayClockSet(minutes))
    return table.but(seating=clear_ready(table.seating).but(away_after=60 * minutes))


def start(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    _require_host_before_the_start(table, occasion)
    if reason := why_not_start(table.seating, table.stage):
        raise Refused(reason)
    starter = lows_goes([seat.who for seat in table.seating.playing], table.round_id + 1, occasion)
    begin = race.begin if table.options.race else pot.begin
    return begin(table.but(starter=starter), occasion)


def _require_host_before_the_start(table: FriendsTable, occasion: Occasion) -> None:
    table.seating.require_host(occasion.sender)
    if not isinstance(table.phase, WaitingRoom):
        raise Refused("The game has already started.")
