"""The seating's timeouts: requests lapse, players sit out, and idle tables close."""

from tables.rules.context import MoveContext, earliest
from tables.rules.seating import attendance, hosts, membership
from tables.rules.seating.readiness import sit_out_with_guests
from tables.rules.seating.state import Absence, Seating
from tables.rules.values import Seconds

CLOSES_AFTER: Seconds = 6 * 60 * 60
NEWCOMER_AWAITED: Seconds = 15 * 60


def due_at(seating: Seating) -> Seconds | None:
    if seating.closed:
        return None
    # These run during a pause, or a host who paused and left would block the table for ever.
    always = earliest(_closes_at(seating), hosts.passes_at(seating), attendance.due_at(seating))
    if seating.paused:
        return always
    return earliest(
        always,
        *(request.lapses_at for request in seating.requests),
        # Nobody waits for the Ready of a seat that is sitting out, so a seat has one clock at most.
        *(seat.ready_by or seat.kept_until for seat in seating.seats),
    )


def tick(seating: Seating, context: MoveContext) -> Seating:
    if context.is_past(_closes_at(seating)):
        return membership.close(seating, context)
    seating = attendance.tick(seating, context)
    return seating if seating.paused else _lapse(seating, context)


def _lapse(seating: Seating, context: MoveContext) -> Seating:
    for request in seating.requests:
        if context.is_past(request.lapses_at):
            why: Absence = "claim lapsed" if request.claims else "lapsed"
            seating = membership.end_request(seating, request, why, context)
    for seat in seating.seats:
        if context.is_past(seat.ready_by):
            seating = sit_out_with_guests(seating, seating.holder(seat.id), context)
        elif context.is_past(seat.kept_until) and seat.id in seating.order:
            seating = membership.unseat(seating, seat.id, "away", context)
    return seating


def _closes_at(seating: Seating) -> Seconds | None:
    if seating.solo:
        return None
    if seating.hostless and seating.untimed and not any(s.connected for s in seating.people):
        # No turn runs out there, so nothing else would free the seat of a newcomer who has gone.
        return max(seat.offline_since or 0 for seat in seating.people) + NEWCOMER_AWAITED
    return seating.moved_at + CLOSES_AFTER
