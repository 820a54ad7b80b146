"""Lows goes: a die each, and the lowest starts."""

from collections.abc import Sequence

from tables.rules.context import MoveContext
from tables.rules.hand import DICE
from tables.rules.seating.state import Who
from tables.rules.values import Event, Face, SeatId

DieEach = tuple[tuple[Who, Face], ...]


class LowsWent(Event, tag="LowsWent", frozen=True):
    """Everyone's throw, then one more for each tie."""

    throws: tuple[DieEach, ...]
    who: Who
    round: int


def lows_goes(players: Sequence[Who], round_id: int, context: MoveContext) -> SeatId:
    throws: list[DieEach] = []
    while len(players) > 1:
        # These use the first round's seed, so their roll numbers start after any hand's.
        roll = DICE + len(throws)
        throw = tuple((who, context.dice.roll(round_id, who.seat, roll, 1)[0]) for who in players)
        throws.append(throw)
        lowest = min(face for _, face in throw)
        players = [who for who, face in throw if face == lowest]
    context.emit(LowsWent(tuple(throws), players[0], round_id))
    return players[0].seat
