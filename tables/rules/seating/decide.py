"""Hands each seating command to its rule."""

from tables.rules.context import MoveContext
from tables.rules.seating import (
    appearance,
    attendance,
    claims,
    clocks,
    commands,
    membership,
    readiness,
)
from tables.rules.seating.events import PrivacySet, Reacted
from tables.rules.seating.state import Seating, Stage
from tables.rules.values import Command, Refused


def decide(seating: Seating, command: Command, stage: Stage, context: MoveContext) -> Seating:
    return claims.void_stale(_route(seating, command, stage, context), context)


def _route(seating: Seating, command: Command, stage: Stage, context: MoveContext) -> Seating:
    match command:
        case commands.Join():
            return membership.join(seating, command, stage, context)
        case commands.UpdateProfile():
            return appearance.update_profile(seating, command, context)
        case commands.Leave():
            return membership.leave(seating, context)
        case commands.Withdraw():
            return membership.withdraw(seating, context)
        case commands.Answer():
            return membership.answer(seating, command, context)
        case commands.Claim():
            return claims.claim(seating, command, context)
        case commands.AnswerClaim():
            return claims.answer(seating, command, context)
        case commands.Rejoin(claimant=claimant):
            return claims.rejoin(seating, claimant, context)
        case commands.Kick(seat=seat):
            return membership.kick(seating, seat, stage, context)
        case commands.SetPrivate(private=private):
            return _set_private(seating, private, context)
        case commands.Ready():
            return readiness.set_ready(seating, command, stage, context)
        case commands.ComeBack():
            return readiness.come_back(seating, seating.seat_of(context.sender).id, context)
        case commands.Shut():
            return membership.close(seating, context, by_moderator=True)
        case commands.Eject():
            return membership.eject(seating, command, context)
        case commands.ResetName():
            return appearance.reset_name(seating, command, context)
        case commands.Unlist():
            return seating.but(unlisted=True)
        case commands.Attendance():
            return attendance.take(seating, command, context.now)
        case commands.Tick():
            return clocks.tick(seating, context)
    raise Refused("That cannot be done at this table.")


def react(seating: Seating, command: commands.React, watching: bool, context: MoveContext) -> None:
    """Only the game knows whether the sender is `watching` somebody else play."""
    seat = seating.seat_of(context.sender)
    if not watching:
        raise Refused("You can react while someone else is playing.")
    context.emit(Reacted(seat.who, command.emoji))


def _set_private(seating: Seating, private: bool, context: MoveContext) -> Seating:
    seating.require_host(context.sender)
    if seating.solo:
        raise Refused("This game is always private.")
    if private != seating.private:
        context.emit(PrivacySet(private))
    return seating.but(private=private)
