"""Coming and going: sitting down, asking, leaving and being kicked."""

from itertools import count

from tables.rules.occasion import Occasion
from tables.rules.seating.commands import Answer, Join
from tables.rules.seating.events import (
    Asked,
    BecameHost,
    Closed,
    Left,
    Renamed,
    RequestEnded,
    SatDown,
)
from tables.rules.seating.state import (
    COLOURS,
    SEATS,
    Absence,
    Absentee,
    Request,
    Seat,
    Seating,
    Stage,
    Who,
)
from tables.rules.typed import look_alike
from tables.rules.values import Refused, SeatId, Seconds

REQUEST_LASTS: Seconds = 5 * 60


def open_table(founder: Join, occasion: Occasion) -> Seating:
    empty = Seating(host=SeatId(1), moved_at=occasion.now)
    return join(empty, founder, Stage.WAITING_ROOM, occasion)


def alone(seating: Seating) -> Seating:
    return seating.but(solo=True, private=True)


def must_ask(seating: Seating, seat_id: SeatId | None, stage: Stage) -> bool:
    return stage is not Stage.WAITING_ROOM or seat_id in seating.kicked


def why_no_room(seating: Seating) -> str | None:
    if seating.solo:
        return "That game is open only to the browser that began it."
    return f"This table is full: it seats {SEATS}." if seating.full else None


def join(seating: Seating, command: Join, stage: Stage, occasion: Occasion) -> Seating:
    seat_id = seating.owned_by(occasion.sender) or SeatId(len(seating.owners) + 1)
    request = seating.request(seat_id)
    if request and not must_ask(seating, seat_id, stage):
        # The game ended while they were asking.
        return _let_in(seating, request, occasion)
    if request or seat_id in seating.order:
        return seating
    _require_room(seating)
    seat = Seat(_told_apart(seating, Who(seat_id, command.name, command.colour)), occasion.now)
    seating = seating.but(
        owners=seating.owners | {seat_id: occasion.sender},
        absent={other: gone for other, gone in seating.absent.items() if other != seat_id},
    )
    if not must_ask(seating, seat_id, stage):
        return _sit(seating, seat, occasion)
    if len(seating.requests) >= SEATS:
        raise Refused("Too many people are asking to join. Try again in a minute.")
    occasion.tell(Asked(seat.who))
    return seating.but(requests=(*seating.requests, Request(seat, occasion.now + REQUEST_LASTS)))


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
    return _unseat(seating, seating.seat_of(occasion.sender), "left", occasion)


def why_no_kick(seating: Seating, seat_id: SeatId, stage: Stage) -> str | None:
    if seat_id == seating.host:
        return "You cannot kick yourself. Use the arrow to leave."
    return "Wait for the round to end before you kick anyone." if stage is Stage.ROUND else None


def kick(seating: Seating, seat_id: SeatId, stage: Stage, occasion: Occasion) -> Seating:
    seating.require_host(occasion.sender)
    if reason := why_no_kick(seating, seat_id, stage):
        raise Refused(reason)
    seat = seating.seat(seat_id)
    return _unseat(seating.but(kicked=seating.kicked | {seat_id}), seat, "kicked", occasion)


def rename(seating: Seating, name: str, occasion: Occasion) -> Seating:
    seat_id = seating.owned_by(occasion.sender)
    seat = next((seat for seat in seating.present if seat.id == seat_id), None)
    if seat is None or seat.who.name == name:
        return seating
    who = _told_apart(seating, seat.who.but(name=name))
    occasion.tell(Renamed(seat.who, who))
    return seating.with_seat(seat.but(who=who))


def make_host(seating: Seating, seat_id: SeatId, occasion: Occasion) -> Seating:
    occasion.tell(BecameHost(seating.who(seat_id)))
    return seating.but(host=seat_id)


def close(seating: Seating, occasion: Occasion) -> Seating:
    for seat in seating.present:
        seating = _remember(seating, seat.who, "left")
    occasion.tell(Closed())
    return seating.but(seats=(), requests=(), closed=True)


def _require_room(seating: Seating) -> None:
    if reason := why_no_room(seating):
        raise Refused(reason)


def _told_apart(seating: Seating, who: Who) -> Who:
    """The lowest number that makes the label unlike any other that the table knows."""
    others = [seating.who(seat).label for seat in seating.owners if seat != who.seat]
    numbered = (who.but(number=number) for number in count(1))
    return next(new for new in numbered if not any(look_alike(new.label, old) for old in others))


def _let_in(seating: Seating, request: Request, occasion: Occasion) -> Seating:
    _require_room(seating)
    return _sit(_without_request(seating, request), request.seat, occasion)


def _sit(seating: Seating, seat: Seat, occasion: Occasion) -> Seating:
    taken = {other.who.colour for other in seating.seats}
    colour = next(colour for colour in (seat.who.colour, *COLOURS) if colour not in taken)
    seat = seat.but(who=seat.who.but(colour=colour))
    occasion.tell(SatDown(seat.who))
    return seating.but(seats=(*seating.seats, seat), kicked=seating.kicked - {seat.id})


def _unseat(seating: Seating, seat: Seat, why: Absence, occasion: Occasion) -> Seating:
    occasion.tell(Left(seat.who, kicked=why == "kicked"))
    staying = tuple(other for other in seating.seats if other.id != seat.id)
    if not staying:
        return close(seating, occasion)
    if seat.id == seating.host:
        heir = seating.round_from(seat.id, among={other.id for other in staying})[0]
        seating = make_host(seating, heir, occasion)
    return _remember(seating.but(seats=staying), seat.who, why)


def _without_request(seating: Seating, request: Request) -> Seating:
    return seating.but(requests=tuple(other for other in seating.requests if other != request))


def _remember(seating: Seating, who: Who, why: Absence) -> Seating:
    return seating.but(absent=seating.absent | {who.seat: Absentee(who, why)})
