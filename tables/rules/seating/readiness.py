"""Being ready, and sitting out for those who keep the table waiting."""

from collections.abc import Mapping

from tables.rules.context import MoveContext
from tables.rules.seating.commands import Ready
from tables.rules.seating.events import CameBack, SatOut
from tables.rules.seating.state import Seat, Seating, Stage
from tables.rules.values import Refused, SeatId, Seconds, Translatable

FEWEST_PLAYERS = 2
OPEN_SEAT_KEPT_FOR: Seconds = 2 * 60
SITTING_OUT = Translatable("You are sitting out. Tap I'm back first.")


def unready(seating: Seating, stage: Stage) -> tuple[Seat, ...]:
    """Those whom the next round is waiting for."""
    return tuple(
        seat for seat in seating.playing if not seat.ready and _needs_ready(seating, seat, stage)
    )


def enough_players(seating: Seating) -> bool:
    """At least one player must be a person: bots do not play on their own."""
    playing = seating.playing
    return len(playing) >= FEWEST_PLAYERS and not all(seat.who.bot for seat in playing)


def why_not_start(seating: Seating, stage: Stage) -> Refused | None:
    if not enough_players(seating):
        return Refused("A round needs two players.")
    return Refused("Not everyone is ready yet.") if unready(seating, stage) else None


def set_ready(seating: Seating, command: Ready, stage: Stage, context: MoveContext) -> Seating:
    seat = seating.seat_of(context.sender)
    if stage is Stage.ROUND:
        raise Refused("The round has already begun.")
    if seating.hostless:
        raise Refused("Rounds follow by themselves here, with no Ready.")
    if not _needs_ready(seating, seat, stage):
        if stage is Stage.WAITING_ROOM:
            raise Refused("The host starts the game, and needs no Ready.")
        raise Refused("A race needs no Ready.")
    if seat.sitting_out:
        raise Refused(SITTING_OUT)
    if command.check != seating.ready_check:
        raise Refused("The table has just changed. Have a look, then tap Ready again.")
    if command.ready:
        seating = come_back(seating, seat.id, context)
    for held in seating.held_by(seat.id):
        seating = seating.with_seat(seating.seat(held).but(ready=command.ready))
    return seating


def clear_ready(seating: Seating) -> Seating:
    return seating.but(
        seats=tuple(seat.but(ready=False, ready_by=None) for seat in seating.seats),
        ready_check=seating.ready_check + 1,
    )


def sit_out(seating: Seating, seat_id: SeatId, context: MoveContext) -> Seating:
    seat = seating.seat(seat_id)
    context.emit(SatOut(seat.who))
    kept_until = context.now + OPEN_SEAT_KEPT_FOR if seating.hostless else None
    return seating.with_seat(
        seat.but(sitting_out=True, ready=False, ready_by=None, kept_until=kept_until)
    )


def sit_out_with_guests(seating: Seating, holder: SeatId, context: MoveContext) -> Seating:
    for held in seating.held_by(holder):
        if not seating.seat(held).sitting_out:
            seating = sit_out(seating, held, context)
    return seating


def guests_follow_holders(seating: Seating, context: MoveContext) -> Seating:
    """Sits out the guests of holders who are sitting out, so that nobody waits for them."""
    if not seating.guests:
        return seating
    for seat in seating.holders:
        if seat.sitting_out:
            seating = sit_out_with_guests(seating, seat.id, context)
    return seating


def come_back(seating: Seating, seat_id: SeatId, context: MoveContext) -> Seating:
    """Ends sitting out for this seat and its guests."""
    for seat in map(seating.seat, seating.held_by(seat_id)):
        if seat.sitting_out:
            context.emit(CameBack(seat.who))
            seating = seating.with_seat(seat.but(sitting_out=False, kept_until=None))
    return seating


def set_ready_clocks(
    seating: Seating, stage: Stage, context: MoveContext, *, host_too: bool = False
) -> Seating:
    """Run a clock for each player who is not ready while everyone else is ready or offline.

    With `host_too`, the host counts as not ready, as long as somebody could take their place.
    """
    if stage is Stage.BETWEEN_ROUNDS:
        seating = guests_follow_holders(seating, context)
    waited_for = unready(seating, stage) if enough_players(seating) and not seating.untimed else ()
    if host_too and seating.deputy:
        waited_for += (seating.seat(seating.host),)
    if not waited_for and all(seat.ready_by is None for seat in seating.seats):
        return seating

    online_holders = {seating.holder(seat.id) for seat in waited_for if seat.online}

    def deadline(seat: Seat) -> Seconds | None:
        if seat not in waited_for or online_holders - {seating.holder(seat.id)}:
            return None
        return context.now + seating.away_after if seat.ready_by is None else seat.ready_by

    return seating.but(seats=tuple(seat.but(ready_by=deadline(seat)) for seat in seating.seats))


def ready_clocks_left(seating: Seating, now: Seconds) -> dict[SeatId, Seconds]:
    return {seat.id: seat.ready_by - now for seat in seating.seats if seat.ready_by is not None}


def with_ready_clocks(seating: Seating, left: Mapping[SeatId, Seconds], now: Seconds) -> Seating:
    """Restarts the Ready clocks in `left` with that much time, and stops all the others."""
    seats = (s.but(ready_by=now + left[s.id] if s.id in left else None) for s in seating.seats)
    return seating.but(seats=tuple(seats))


def _needs_ready(seating: Seating, seat: Seat, stage: Stage) -> bool:
    if seat.who.bot or not seating.uses_ready:
        return False
    if stage is Stage.WAITING_ROOM:
        return seating.holder(seat.id) != seating.host
    return stage is Stage.BETWEEN_ROUNDS
