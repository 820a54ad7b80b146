"""Hosting passes on when the host sits out or stays offline, and can go back to the founder."""

from tables.rules.context import MoveContext
from tables.rules.seating.membership import FIRST_SEAT, make_host
from tables.rules.seating.readiness import come_back, sit_out_with_guests
from tables.rules.seating.state import HostClock, Seating, Stage
from tables.rules.values import Seconds

HOST_OFFLINE_FOR: Seconds = 60


def settle(seating: Seating, stage: Stage, context: MoveContext, *, to_founder: bool) -> Seating:
    """A game calls this after every command. With `to_founder`, whoever opened it hosts if here."""
    if seating.closed or seating.named_host is None:
        return seating
    if to_founder:
        seating = _return_to_founder(seating, stage, context)
    seating = _set_clock(seating, context.now)
    is_due = seating.seat(seating.host).sitting_out or context.is_past(passes_at(seating))
    if not is_due or (deputy := seating.deputy) is None:
        return seating
    if stage is Stage.WAITING_ROOM:
        # The old host sits out at once, having kept the others waiting for a minute already.
        seating = sit_out_with_guests(seating, seating.host, context)
    return _set_clock(make_host(seating, deputy, context), context.now)


def passes_at(seating: Seating) -> Seconds | None:
    clock = seating.host_clock
    if clock is None or clock.since is None or seating.deputy is None:
        return None
    return clock.since + clock.left


def _set_clock(seating: Seating, now: Seconds) -> Seating:
    """Runs the offline host's clock, but only while another person is connected.

    It starts when the host's socket closes, so it includes the grace period.
    """
    if seating.seat(seating.host).connected:
        return seating.but(host_clock=None) if seating.host_clock else seating
    clock = seating.host_clock or HostClock(HOST_OFFLINE_FOR)
    if any(seat.connected for seat in seating.people):
        return seating.but(host_clock=clock.but(since=now) if clock.since is None else clock)
    if clock.since is None:
        return seating
    return seating.but(host_clock=HostClock(clock.since + clock.left - now))


def _return_to_founder(seating: Seating, stage: Stage, context: MoveContext) -> Seating:
    if seating.host == FIRST_SEAT or FIRST_SEAT not in seating.order:
        return seating
    if not seating.seat(FIRST_SEAT).connected:
        return seating
    if stage is Stage.WAITING_ROOM:
        seating = come_back(seating, FIRST_SEAT, context)
    is_playing = not seating.seat(FIRST_SEAT).sitting_out
    return make_host(seating, FIRST_SEAT, context) if is_playing else seating
