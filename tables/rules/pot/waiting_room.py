"""Into and out of the waiting room: the options, the start, the end and playing again."""

from tables.rules.lows_goes import lows_goes
from tables.rules.occasion import Occasion
from tables.rules.pot import chips, rounds
from tables.rules.pot.commands import SetOptions
from tables.rules.pot.events import AntesReturned, GameEnded, OptionsSet
from tables.rules.pot.state import (
    ANTES,
    BetweenRounds,
    PotTable,
    Standing,
    Standings,
    WaitingRoom,
)
from tables.rules.seating.readiness import clear_ready, come_back, why_not_start
from tables.rules.typed import read_number
from tables.rules.values import Refused


def set_options(table: PotTable, command: SetOptions, occasion: Occasion) -> PotTable:
    _require_host_before_the_start(table, occasion)
    if command.ante is not None:
        command = command.but(ante=read_number(command.ante, ANTES, "The ante"))
    options = table.options.but(**command.given())
    if options == table.options:
        return table
    occasion.tell(OptionsSet(options))
    return table.but(options=options, seating=clear_ready(table.seating))


def start(table: PotTable, occasion: Occasion) -> PotTable:
    _require_host_before_the_start(table, occasion)
    if reason := why_not_start(table.seating, table.phase.stage):
        raise Refused(reason)
    round_id = table.round_id + 1
    starter = lows_goes([seat.who for seat in table.seating.playing], round_id, occasion)
    return rounds.begin(table.but(round_id=round_id, starter=starter), 1, occasion)


def end_game(table: PotTable, occasion: Occasion) -> PotTable:
    seating, phase = table.seating, table.phase
    seating.require_host(occasion.sender)
    if not isinstance(phase, BetweenRounds):
        raise Refused("The game can only be ended between rounds.")
    table = empty_the_pot(table, occasion)
    places = (Standing(seating.who(seat), net) for seat, net in table.nets.items())
    best_first = sorted(places, key=lambda place: (-place.net, place.who.seat))
    standings = Standings(phase.played.number, tuple(best_first))
    return chips.square_up(table, GameEnded(standings), occasion).but(
        phase=WaitingRoom(standings, readers=frozenset(seating.order)), seating=clear_ready(seating)
    )


def empty_the_pot(table: PotTable, occasion: Occasion) -> PotTable:
    """When a game stops, what is still in the pot goes back to those who put it in."""
    if not table.pot:
        return table
    return chips.give_back(table, table.stakes, AntesReturned(table.pot), occasion)


def play_again(table: PotTable, occasion: Occasion) -> PotTable:
    seat, room = table.seating.seat_of(occasion.sender), table.phase
    if not isinstance(room, WaitingRoom):
        raise Refused("The game is not over.")
    return table.but(
        phase=room.but(readers=room.readers - {seat.id}),
        seating=come_back(table.seating, seat.id, occasion),
    )


def _require_host_before_the_start(table: PotTable, occasion: Occasion) -> None:
    table.seating.require_host(occasion.sender)
    if not isinstance(table.phase, WaitingRoom):
        raise Refused("The game has already started.")
