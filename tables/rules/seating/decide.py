"""Hands each seating command to its rule."""

from tables.rules.occasion import Occasion
from tables.rules.seating import clocks, commands, door, looks, readiness
from tables.rules.seating.events import PrivacySet, Reacted
from tables.rules.seating.state import Seating, Stage
from tables.rules.values import Command, Refused


def decide(seating: Seating, command: Command, stage: Stage, occasion: Occasion) -> Seating:
    match command:
        case commands.Join():
            return door.join(seating, command, stage, occasion)
        case commands.Restyle():
            return looks.restyle(seating, command, occasion)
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
        case commands.Shut():
            return door.close(seating, occasion, by_moderator=True)
        case commands.Eject(player=player):
            return door.eject(seating, player, occasion)
        case commands.ResetName():
            return looks.reset_name(seating, command, occasion)
        case commands.Unlist():
            return seating.but(unlisted=True)
        case commands.Attendance(online=online):
            return clocks.take_attendance(seating, online, occasion.now)
        case commands.Tick():
            return clocks.tick(seating, stage, occasion)
    raise Refused("That cannot be done at this table.")


def react(seating: Seating, command: commands.React, watching: bool, occasion: Occasion) -> None:
    """Only the game knows whether the sender is `watching` somebody else play."""
    seat = seating.seat_of(occasion.sender)
    if not watching:
        raise Refused("You can react while someone else is playing.")
    occasion.tell(Reacted(seat.who, command.emoji))


def _set_private(seating: Seating, private: bool, stage: Stage, occasion: Occasion) -> Seating:
    seating.require_host(occasion.sender)
    if seating.solo:
        raise Refused("This game is always private.")
    if stage is not Stage.WAITING_ROOM and not seating.walk_in:
        raise Refused("That can only be changed in the waiting room.")
    if private != seating.private:
        occasion.tell(PrivacySet(private))
    return seating.but(private=private)
