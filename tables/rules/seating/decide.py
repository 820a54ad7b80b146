"""Hands each seating command to its rule."""

from tables.rules.context import MoveContext
from tables.rules.seating import (
    appearance,
    attendance,
    claims,
    clocks,
    commands,
    hosts,
    membership,
    readiness,
)
from tables.rules.seating.events import PrivacySet, Reacted
from tables.rules.seating.state import Seating, Stage
from tables.rules.values import Command, Refused


def decide(seating: Seating, command: Command, stage: Stage, occasion: MoveContext) -> Seating:
    seating = claims.void_stale(_obey(seating, command, stage, occasion), occasion)
    return hosts.set_clock(seating, occasion.now)


def _obey(seating: Seating, command: Command, stage: Stage, occasion: MoveContext) -> Seating:
    match command:
        case commands.Join():
            return membership.join(seating, command, stage, occasion)
        case commands.Restyle():
            return appearance.restyle(seating, command, occasion)
        case commands.Leave():
            return membership.leave(seating, occasion)
        case commands.Withdraw():
            return membership.withdraw(seating, occasion)
        case commands.Answer():
            return membership.answer(seating, command, occasion)
        case commands.Claim():
            return claims.claim(seating, command, occasion)
        case commands.AnswerClaim():
            return claims.answer(seating, command, occasion)
        case commands.Kick(seat=seat):
            return membership.kick(seating, seat, stage, occasion)
        case commands.SetPrivate(private=private):
            return _set_private(seating, private, occasion)
        case commands.Ready():
            return readiness.set_ready(seating, command, stage, occasion)
        case commands.ComeBack():
            return readiness.come_back(seating, seating.seat_of(occasion.sender).id, occasion)
        case commands.Shut():
            return membership.close(seating, occasion, by_moderator=True)
        case commands.Eject(player=player):
            return membership.eject(seating, player, occasion)
        case commands.ResetName():
            return appearance.reset_name(seating, command, occasion)
        case commands.Unlist():
            return seating.but(unlisted=True)
        case commands.Attendance():
            return attendance.take(seating, command, occasion.now)
        case commands.Tick():
            return clocks.tick(seating, stage, occasion)
    raise Refused("That cannot be done at this table.")


def react(seating: Seating, command: commands.React, watching: bool, occasion: MoveContext) -> None:
    """Only the game knows whether the sender is `watching` somebody else play."""
    seat = seating.seat_of(occasion.sender)
    if not watching:
        raise Refused("You can react while someone else is playing.")
    occasion.tell(Reacted(seat.who, command.emoji))


def _set_private(seating: Seating, private: bool, occasion: MoveContext) -> Seating:
    seating.require_host(occasion.sender)
    if seating.solo:
        raise Refused("This game is always private.")
    if private != seating.private:
        occasion.tell(PrivacySet(private))
    return seating.but(private=private)
