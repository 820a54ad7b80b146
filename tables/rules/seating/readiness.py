"""Being ready, and sitting out for those who keep the table waiting."""

from tables.rules.occasion import Occasion
from tables.rules.seating.commands import Ready
from tables.rules.seating.events import CameBack, SatOut
from tables.rules.seating.state import Seat, Seating, Stage
from tables.rules.values import Refused, SeatId, Seconds

FEWEST_PLAYERS = 2


def unready(seating: Seating, stage: Stage) -> tuple[Seat, ...]:
    """Those whom the next round is waiting for."""
    return tuple(
        seat for seat in seating.playing if not seat.ready and _has_ready(seating, seat, stage)
    )


def enough_players(seating: Seating) -> bool:
    """Bots do not play on among themselves."""
    playing = seating.playing
    return len(playing) >= FEWEST_PLAYERS and not all(seat.who.bot for seat in playing)


def why_not_start(seating: Seating, stage: Stage) -> str | None:
    if not enough_players(seating):
        return "A round needs two players."
    return "Not everyone is ready yet." if unready(seating, stage) else None


def set_ready(seating: Seating, command: Ready, stage: Stage, occasion: Occasion) -> Seating:
    seat = seating.seat_of(occasion.sender)
    if stage is Stage.ROUND:
        raise Refused("The round has already begun.")
    if not _has_ready(seating, seat, stage):
        who = "The host starts the game, and" if stage is Stage.WAITING_ROOM else "A race"
        raise Refused(f"{who} needs no Ready.")
    if seat.sitting_out:
        raise Refused("You are sitting out. Tap I'm back first.")
    if command.check != seating.ready_check:
        raise Refused("The table has just changed. Have a look, then tap Ready again.")
    return seating.with_seat(seat.but(ready=command.ready))


def clear_ready(seating: Seating) -> Seating:
    return seating.but(
        seats=tuple(seat.but(ready=False, ready_by=None) for seat in seating.seats),
        ready_check=seating.ready_check + 1,
    )


def sit_out(seating: Seating, seat_id: SeatId, occasion: Occasion) -> Seating:
    seat = seating.seat(seat_id)
    occasion.tell(SatOut(seat.who))
    return seating.with_seat(seat.but(sitting_out=True, ready=False, ready_by=None))


def come_back(seating: Seating, seat_id: SeatId, occasion: Occasion) -> Seating:
    seat = seating.seat(seat_id)
    if seat.sitting_out:
        occasion.tell(CameBack(seat.who))
    return seating.with_seat(seat.but(sitting_out=False))


def set_ready_clocks(seating: Seating, stage: Stage, occasion: Occasion) -> Seating:
    """Run a clock for each player who is not ready while everyone else is ready or offline."""
    if stage is Stage.WAITING_ROOM:
        # Starting the game is the host's Ready, so here a host never sits out.
        seating = come_back(seating, seating.host, occasion)
    waited_for = unready(seating, stage) if enough_players(seating) else ()
    if not waited_for and all(seat.ready_by is None for seat in seating.seats):
        return seating

    def deadline(seat: Seat) -> Seconds | None:
        if seat not in waited_for or any(other.online for other in waited_for if other != seat):
            return None
        return occasion.now + seating.away_after if seat.ready_by is None else seat.ready_by

    return seating.but(seats=tuple(seat.but(ready_by=deadline(seat)) for seat in seating.seats))


def _has_ready(seating: Seating, seat: Seat, stage: Stage) -> bool:
    if seat.who.bot or seating.one_phone:
        return False
    if stage is Stage.WAITING_ROOM:
        return seat.id != seating.host
    return stage is Stage.BETWEEN_ROUNDS
