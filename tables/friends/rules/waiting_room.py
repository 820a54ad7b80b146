"""The waiting room: the host's choices, and the start."""

from tables.friends.rules import pot, race, real_dice
from tables.friends.rules.commands import SetOptions
from tables.friends.rules.events import AwayClockSet, OptionsSet, StarterPicked
from tables.friends.rules.state import (
    ANTES,
    TARGETS,
    FriendsTable,
    HouseRules,
    Options,
    WaitingRoom,
)
from tables.rules.chosen_rules import with_choice
from tables.rules.context import MoveContext
from tables.rules.lows_goes import lows_goes
from tables.rules.parsing import read_number
from tables.rules.seating.readiness import clear_ready, why_not_start
from tables.rules.seating.state import AWAY_MINUTES
from tables.rules.values import Refused, SeatId, Translatable


def set_options(table: FriendsTable, command: SetOptions, context: MoveContext) -> FriendsTable:
    _require_host_before_the_start(table, context)
    changed = _with_options(table, command, context)
    if same_rules(changed.house_rules) == same_rules(table.house_rules):
        return changed
    return changed.but(chosen=with_choice(table.chosen, table.seating.host, changed.house_rules))


def _with_options(table: FriendsTable, command: SetOptions, context: MoveContext) -> FriendsTable:
    if command.ante is not None:
        command = command.but(ante=read_number(command.ante, ANTES, Translatable("The ante")))
    if command.target is not None:
        command = command.but(
            target=read_number(command.target, TARGETS, Translatable("The target"))
        )
    if command.real_dice and (reason := real_dice.why_not(table)):
        raise reason
    if command.away_minutes is not None:
        table = _set_away_clock(table, command.away_minutes, context)
    options = table.options.but(**command.but(away_minutes=None).given())
    if options == table.options:
        return table
    context.emit(OptionsSet(options))
    return table.but(options=options, seating=clear_ready(table.seating))


def standard_rules() -> SetOptions:
    """What Reset sends. Real dice are chosen outside the house rules' sheet, so they stay."""
    return same_rules(HouseRules(Options(), AWAY_MINUTES[0])).but(real_dice=None)


def same_rules(rules: HouseRules) -> SetOptions:
    """The command that copies these house rules. It omits the game type, ante and target."""
    options = rules.options
    return SetOptions(
        variant=options.variant,
        tops_or_bottoms=options.tops_or_bottoms,
        equal_turns=options.equal_turns,
        tie=options.tie,
        double_24=options.double_24,
        length=options.length,
        bots=options.bots,
        real_dice=options.real_dice,
        away_minutes=rules.away_minutes,
    )


def _set_away_clock(table: FriendsTable, minutes: int, context: MoveContext) -> FriendsTable:
    if minutes not in AWAY_MINUTES:
        raise Refused("The away clock can be {choices} minutes.", choices=AWAY_MINUTES)
    if 60 * minutes == table.seating.away_after:
        return table
    if table.seating.solo:
        raise Refused("One phone has no away clock.")
    context.emit(AwayClockSet(minutes))
    return table.but(seating=clear_ready(table.seating).but(away_after=60 * minutes))


def start(table: FriendsTable, context: MoveContext, starter: SeatId | None = None) -> FriendsTable:
    _require_host_before_the_start(table, context)
    if reason := why_not_start(table.seating, table.stage):
        raise reason
    players = [seat.who for seat in table.seating.playing]
    if table.options.real_dice:
        picked = players[0] if starter is None else table.seating.seat(starter).who
        context.emit(StarterPicked(picked))
        starter = picked.seat
    else:
        starter = lows_goes(players, table.round_id + 1, context)
    begin = race.begin if table.options.race else pot.begin
    return begin(table.but(starter=starter), context)


def _require_host_before_the_start(table: FriendsTable, context: MoveContext) -> None:
    table.seating.require_host(context.sender)
    if not isinstance(table.phase, WaitingRoom):
        raise Refused("The game has already started.")
