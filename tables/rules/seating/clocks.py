"""What time does to the seating: requests lapse, hosts are replaced, and idle tables close."""

from tables.rules.occasion import Occasion, earliest
from tables.rules.seating import door
from tables.rules.seating.readiness import sit_out
from tables.rules.seating.state import Seat, Seating, Stage
from tables.rules.values import PlayerId, Seconds

HOST_OFFLINE_FOR: Seconds = 60
CLOSES_AFTER: Seconds = 6 * 60 * 60


def due_at(seating: Seating) -> Seconds | None:
    if seating.closed:
        return None
    # These two run through a pause, or a host who paused and went would hold the table for ever.
    always = earliest(_closes_at(seating), _host_passes_at(seating))
    if seating.paused:
        return always
    return earliest(
        always,
        *(request.lapses_at for request in seating.requests),
        *(seat.ready_by for seat in seating.seats),
    )


def tick(seating: Seating, stage: Stage, occasion: Occasion) -> Seating:
    if occasion.is_past(_closes_at(seating)):
        return door.close(seating, occasion)
    if not seating.paused:
        seating = _lapse(seating, occasion)
    if occasion.is_past(_host_passes_at(seating)):
        seating = _pass_host(seating, stage, occasion)
    return seating


def take_attendance(seating: Seating, online: frozenset[PlayerId], now: Seconds) -> Seating:
    for seat in seating.present:
        if seat.who.bot or seating.owners[seat.id] in online:
            seating = seating.with_seat(seat.but(offline_since=None))
        elif seat.online:
            seating = seating.with_seat(seat.but(offline_since=now))
    return seating


def _lapse(seating: Seating, occasion: Occasion) -> Seating:
    for request in seating.requests:
        if occasion.is_past(request.lapses_at):
            seating = door.end_request(seating, request, "lapsed", occasion)
    for seat in seating.seats:
        if occasion.is_past(seat.ready_by):
            seating = sit_out(seating, seat.id, occasion)
    return seating


def _closes_at(seating: Seating) -> Seconds | None:
    return None if seating.solo else seating.moved_at + CLOSES_AFTER


def _gone_at(seat: Seat) -> Seconds | None:
    return None if seat.offline_since is None else seat.offline_since + HOST_OFFLINE_FOR


def _host_passes_at(seating: Seating) -> Seconds | None:
    """Never while nobody is connected, or hosting would go round an empty table for ever."""
    anyone_here = not seating.solo and any(seat.online for seat in seating.people)
    return _gone_at(seating.seat(seating.host)) if anyone_here else None


def _pass_host(seating: Seating, stage: Stage, occasion: Occasion) -> Seating:
    old_host = seating.host
    here = {seat.id for seat in seating.people if not occasion.is_past(_gone_at(seat))}
    seating = door.make_host(seating, seating.round_from(old_host, among=here)[0], occasion)
    # The waiting room has given them their minute already, and should not wait a second one.
    return sit_out(seating, old_host, occasion) if stage is Stage.WAITING_ROOM else seating
