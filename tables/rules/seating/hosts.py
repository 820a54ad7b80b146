"""Hosting passes on when the host stays offline, and goes back to whoever opened the table."""

from tables.rules.context import MoveContext
from tables.rules.seating.membership import FIRST_SEAT, make_host
from tables.rules.seating.readiness import sit_out_with_guests
from tables.rules.seating.state import HostClock, Seat, Seating, Stage
from tables.rules.values import Seconds

HOST_OFFLINE_FOR: Seconds = 60


def set_clock(seating: Seating, now: Seconds) -> Seating:
    """Runs the offline host's clock, but only while another person is connected to take over.

    It starts when the host's socket closes, so it includes the grace period.
    """
    clock = seating.host_clock
    if seating.closed or seating.named_host is None or seating.seat(seating.host).connected:
        return seating.but(host_clock=None) if clock else seating
    if any(seat.connected for seat in seating.people):
        clock = clock or HostClock(HOST_OFFLINE_FOR)
        return seating.but(host_clock=clock.but(since=now) if clock.since is None else clock)
    if (deadline := passes_at(seating)) is None:
        return seating
    return seating.but(host_clock=HostClock(deadline - now))


def passes_at(seating: Seating) -> Seconds | None:
    clock = seating.host_clock
    return None if clock is None or clock.since is None else clock.since + clock.left


def pass_on(seating: Seating, stage: Stage, context: MoveContext) -> Seating:
    old_host = seating.host
    here = {seat.id for seat in seating.holders if not _offline_too_long(seat, context)} - {
        old_host
    }
    seating = make_host(seating, seating.round_from(old_host, among=here)[0], context)
    if stage is not Stage.WAITING_ROOM:
        return seating
    # The old host sits out at once, having kept the others waiting for a minute already.
    return sit_out_with_guests(seating, old_host, context)


def return_to_founder(seating: Seating, context: MoveContext) -> Seating:
    """Makes the founder host again once they are back."""
    if seating.named_host in (None, FIRST_SEAT) or FIRST_SEAT not in seating.order:
        return seating
    is_back = seating.seat(FIRST_SEAT).connected
    return make_host(seating, FIRST_SEAT, context) if is_back else seating


def _offline_too_long(seat: Seat, context: MoveContext) -> bool:
    since = seat.offline_since
    return since is not None and context.is_past(since + HOST_OFFLINE_FOR)
