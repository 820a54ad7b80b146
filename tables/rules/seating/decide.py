"""Hands each seating command to its rule."""

from tables.rules.occasion import Occasion
from tables.rules.seating import clocks, commands, door, readiness
from tables.rules.seating.events import PrivacySet
from tables.rules.seating.state import Seating, Stage
from tables.rules.values import Command, Refused


def decide(seating: Seating, command: Command, stage: Stage, occasion: Occasion) -> Seating:
    match command:
        case commands.Join():
            return door.join(seating, command, stage, occasion)
        case commands.Rename(name=name):
            return door.rename(seating, name, occasion)
        case commands.Leave():
            return door.leave(seating, occasion)
        case commands.Withdraw():
            return door.withdraw(seating, occasion)
        case commands.Answer():
            return door.answer(seating, command, occasion)
        case commands.Kick(seat=seat):
            return door.kick(seating, seat, stage, occasion)
        case commands.SetPrivate(private=private):
            return _set_private(seating, private, stage, occasion)
        case commands.Ready():
            return readiness.set_ready(seating, command, stage, occasion)
        case commands.ComeBack():
            return readiness.come_back(seating, seating.seat_of(occasion.sender).id, occasion)
        case commands.Attendance(online=online):
            return clocks.take_attendance(seating, online, occasion.now)
        case commands.Tick():
            return clocks.tick(seating, stage, occasion)
    raise Refused("That cannot be done at this table.")


def _set_private(seating: Seating, private: bool, stage: Stage, occasion: Occasion) -> Seating:
    seating.require_host(occasion.sender)
    if stage is not Stage.WAITING_ROOM:
        raise Refused("That can only be changed in the waiting room.")
    if private != seating.private:
        occasion.tell(PrivacySet(private))
    return seating.but(private=private)
