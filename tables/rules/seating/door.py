"""Coming and going: sitting down, asking, leaving and being kicked."""

from tables.rules.occasion import Occasion
from tables.rules.seating.commands import Answer, Join
from tables.rules.seating.events import Asked, BecameHost, Closed, Left, RequestEnded, SatDown
from tables.rules.seating.looks import free_colours, told_apart
from tables.rules.seating.state import (
    NOBODY,
    SEATS,
    Absence,
    Absentee,
    Request,
    Seat,
    Seating,
    Stage,
    Strength,
    Who,
)
from tables.rules.typed import look_alike
from tables.rules.values import PlayerId, Refused, SeatId, Seconds

REQUEST_LASTS: Seconds = 5 * 60


def open_table(founder: Join, occasion: Occasion) -> Seating:
    empty = Seating(host=SeatId(1), moved_at=occasion.now)
    return join(empty, founder, Stage.WAITING_ROOM, occasion)


def alone(seating: Seating) -> Seating:
    return seating.but(solo=True, private=True)


def must_ask(seating: Seating, seat_id: SeatId | None, stage: Stage) -> bool:
    return seat_id in seating.kicked or not (seating.walk_in or stage is Stage.WAITING_ROOM)


def why_no_room(seating: Seating) -> str | None:
    return f"This table is full: it seats {SEATS}." if seating.full else None


def join(seating: Seating, command: Join, stage: Stage, occasion: Occasion) -> Seating:
    seat_id = seating.owned_by(occasion.sender) or seating.next_seat_id
    request = seating.request(seat_id)
    if request and not must_ask(seating, seat_id, stage):
        # The game ended while they were asking.
        return _let_in(seating, request, occasion)
    if request or seat_id in seating.order:
        return seating
    if seating.solo:
        raise Refused("That game is open only to the browser that began it.")
    _require_room(seating)
    seat = Seat(told_apart(seating, Who(seat_id, command.name, command.colour)), occasion.now)
    seating = _enrol(seating, seat_id, occasion.sender or NOBODY)
    if not must_ask(seating, seat_id, stage):
        return _sit(seating, seat, occasion)
    if len(seating.requests) >= SEATS:
        raise Refused("Too many people are asking to join. Try again in a minute.")
    occasion.tell(Asked(seat.who))
    return seating.but(requests=(*seating.requests, Request(seat, occasion.now + REQUEST_LASTS)))


def why_no_adding(seating: Seating, stage: Stage) -> str | None:
    if stage is Stage.ROUND:
        return "Wait for the round to end before you add anyone."
    return why_no_room(seating)


def add(
    seating: Seating, name: str, bot: Strength | None, stage: Stage, occasion: Occasion
) -> Seating:
    """The host seats a bot, or someone who shares their phone. A name that returns has its net."""
    owner = seating.owners[seating.require_host(occasion.sender).id]
    if reason := why_no_adding(seating, stage):
        raise Refused(reason)
    owner = NOBODY if bot else owner
    earlier = (
        seat_id
        for seat_id, gone in seating.absent.items()
        if seating.owners[seat_id] == owner and look_alike(gone.who.name, name)
    )
    who = told_apart(seating, Who(next(earlier, seating.next_seat_id), name, "", bot=bot))
    return _sit(_enrol(seating, who.seat, owner), Seat(who), occasion)


def answer(seating: Seating, command: Answer, occasion: Occasion) -> Seating:
    seating.require_host(occasion.sender)
    request = seating.request(command.seat)
    if request is None:
        raise Refused("That request is no longer open.")
    if not command.let_in:
        return end_request(seating, request, "turned down", occasion)
    return _let_in(seating, request, occasion)


def withdraw(seating: Seating, occasion: Occasion) -> Seating:
    request = seating.request(seating.owned_by(occasion.sender))
    if request is None:
        raise Refused("You have no request open.")
    return end_request(seating, request, "left", occasion)


def end_request(seating: Seating, request: Request, why: Absence, occasion: Occasion) -> Seating:
    occasion.tell(RequestEnded(request.seat.who, why))
    return _remember(_without_request(seating, request), request.seat.who, why)


def leave(seating: Seating, occasion: Occasion) -> Seating:
    if seating.request(seating.owned_by(occasion.sender)):
        return withdraw(seating, occasion)
    seat = seating.seat_of(occasion.sender)
    return (
        close(seating, occasion) if seating.one_phone else _unseat(seating, seat, "left", occasion)
    )


def why_no_kick(seating: Seating, seat_id: SeatId, stage: Stage) -> str | None:
    if seat_id == seating.host and not (seating.one_phone and len(seating.people) > 1):
        return "You cannot kick yourself. Use the arrow to leave."
    return "Wait for the round to end before you kick anyone." if stage is Stage.ROUND else None


def kick(seating: Seating, seat_id: SeatId, stage: Stage, occasion: Occasion) -> Seating:
    seating.require_host(occasion.sender)
    if reason := why_no_kick(seating, seat_id, stage):
        raise Refused(reason)
    return _unseat(seating, seating.seat(seat_id), "kicked", occasion)


def eject(seating: Seating, player: PlayerId, occasion: Occasion) -> Seating:
    seat_id = seating.owned_by(player)
    if request := seating.request(seat_id):
        return end_request(seating, request, "removed", occasion)
    seat = seating.seat(seat_id)
    if seating.solo:
        return close(seating, occasion, by_moderator=True)
    return _unseat(seating, seat, "removed", occasion)


def make_host(seating: Seating, seat_id: SeatId, occasion: Occasion) -> Seating:
    if not seating.one_phone:
        occasion.tell(BecameHost(seating.who(seat_id)))
    return seating.but(host=seat_id)


def close(seating: Seating, occasion: Occasion, *, by_moderator: bool = False) -> Seating:
    for seat in seating.present:
        seating = _remember(seating, seat.who, "removed" if by_moderator else "left")
    occasion.tell(Closed(by_moderator))
    return seating.but(seats=(), requests=(), closed=True)


def _require_room(seating: Seating) -> None:
    if reason := why_no_room(seating):
        raise Refused(reason)


def _enrol(seating: Seating, seat_id: SeatId, owner: PlayerId) -> Seating:
    return seating.but(
        owners=seating.owners | {seat_id: owner},
        absent={other: gone for other, gone in seating.absent.items() if other != seat_id},
    )


def _let_in(seating: Seating, request: Request, occasion: Occasion) -> Seating:
    _require_room(seating)
    return _sit(_without_request(seating, request), request.seat, occasion)


def _sit(seating: Seating, seat: Seat, occasion: Occasion) -> Seating:
    if seat.who.colour not in (free := free_colours(seating)):
        seat = seat.but(who=seat.who.but(colour=free[0]))
    occasion.tell(SatDown(seat.who))
    return seating.but(
        seats=(*seating.seats, seat),
        have_sat=seating.have_sat | {seat.id},
        kicked=seating.kicked - {seat.id},
    )


def _unseat(seating: Seating, seat: Seat, why: Absence, occasion: Occasion) -> Seating:
    occasion.tell(Left(seat.who, why))
    people = {other.id for other in seating.people} - {seat.id}
    if not people:
        return close(seating, occasion, by_moderator=why == "removed")
    if seat.id == seating.host:
        seating = make_host(seating, seating.round_from(seat.id, among=people)[0], occasion)
    seating = seating.but(
        seats=tuple(other for other in seating.seats if other.id != seat.id),
        kicked=seating.kicked if why == "left" else seating.kicked | {seat.id},
    )
    return _remember(seating, seat.who, why)


def _without_request(seating: Seating, request: Request) -> Seating:
    return seating.but(requests=tuple(other for other in seating.requests if other != request))


def _remember(seating: Seating, who: Who, why: Absence) -> Seating:
    return seating.but(absent=seating.absent | {who.seat: Absentee(who, why)})
