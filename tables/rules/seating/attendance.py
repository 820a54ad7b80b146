"""Who is online. A seat whose last socket closes stays online for a grace period."""

from tables.rules.context import MoveContext, earliest
from tables.rules.seating.commands import Attendance
from tables.rules.seating.state import Seating
from tables.rules.values import Seconds

# Long enough to reload a page, or to lock a phone and wake it again.
GRACE: Seconds = 10


def take(seating: Seating, command: Attendance, now: Seconds) -> Seating:
    # Nobody waits for the player of a solo game, so it needs no grace period.
    grace_until = None if seating.solo else max(now, command.reconnect_by) + GRACE
    for seat in seating.present:
        connected = bool(seat.who.bot) or seating.owners[seat.id] in command.online
        if connected and not seat.connected:
            seating = seating.with_seat(seat.but(offline_since=None, grace_until=None))
        elif seat.connected and not connected:
            seating = seating.with_seat(seat.but(offline_since=now, grace_until=grace_until))
    return seating


def due_at(seating: Seating) -> Seconds | None:
    return earliest(*[seat.grace_until for seat in seating.present if seat.grace_until])


def tick(seating: Seating, context: MoveContext) -> Seating:
    for seat in seating.present:
        if context.is_past(seat.grace_until):
            seating = seating.with_seat(seat.but(grace_until=None))
    return seating
