"""Who is at the table: sitting down, asking, leaving and being kicked."""

from tables.rules.context import MoveContext
from tables.rules.parsing import same_name
from tables.rules.seating.appearance import distinct, with_unique_label
from tables.rules.seating.commands import Answer, Eject, Join
from tables.rules.seating.events import Asked, BecameHost, Closed, Left, RequestEnded, SatDown
from tables.rules.seating.readiness import SITTING_OUT
from tables.rules.seating.state import (
    FIRST_HANDS,
    NOBODY,
    SEATS,
    Absence,
    Absentee,
    HostClock,
    Kind,
    Request,
    Seat,
    Seating,
    Stage,
    Strength,
    Who,
)
from tables.rules.values import PlayerId, Refused, SeatId, Seconds

REQUEST_LASTS: Seconds = 5 * 60
FIRST_SEAT = SeatId(1)


class NoRoom(Refused):
    """The table is full. It can still be watched."""


def new_seating(kind: Kind, founder: Join, context: MoveContext) -> Seating:
    """The seating of a new table, with its first player."""
    empty = Seating(kind, host=FIRST_SEAT, moved_at=context.now, private=kind is Kind.SOLO)
    return join(empty, founder, Stage.WAITING_ROOM, context)


def must_ask(seating: Seating, seat_id: SeatId | None, stage: Stage, invited: bool = False) -> bool:
    is_late = seating.kind is Kind.HOSTED and stage is not Stage.WAITING_ROOM
    return seat_id in seating.kicked or (is_late and not invited)


def why_no_room(seating: Seating) -> Refused | None:
    return (
        Refused("This table is full: it seats {count}.", count=seating.size)
        if seating.full
        else None
    )


def why_no_joining(seating: Seating, seat_id: SeatId | None) -> Refused | None:
    if seating.hostless and seat_id in seating.kicked:
        return Refused("A moderator removed you from this table.")
    return why_no_room(seating)


def join(seating: Seating, command: Join, stage: Stage, context: MoveContext) -> Seating:
    seat_id = seating.owned_by(context.sender) or seating.next_seat_id
    request = seating.request(seat_id)
    asks = must_ask(seating, seat_id, stage, command.invited)
    if request and not asks:
        # The game ended while they were asking.
        return _let_in(seating, request, context)
    if request or seat_id in seating.order:
        return seating
    if seating.solo and seating.owners:
        raise Refused("That game is open only to the browser that began it.")
    _require_room(seating)
    if reason := why_no_joining(seating, seat_id):
        raise reason
    who = Who(seat_id, command.name, command.colour, avatar=command.avatar)
    seat = Seat(
        with_unique_label(seating, who),
        context.now,
        newcomer_for=command.newcomer_for,
        language=command.language,
    )
    if not asks:
        return _sit(_assign_owner(seating, seat_id, context.sender or NOBODY), seat, context)
    context.emit(Asked(seat.who))
    return open_request(seating, seat, context)


def open_request(
    seating: Seating, seat: Seat, context: MoveContext, claims: SeatId | None = None
) -> Seating:
    if len(seating.requests) >= SEATS:
        raise Refused("Too many people are asking to join. Try again in a minute.")
    requests = (*seating.requests, Request(seat, context.now + REQUEST_LASTS, claims))
    return _assign_owner(seating, seat.id, context.sender or NOBODY).but(requests=requests)


def why_no_adding(seating: Seating, stage: Stage) -> Refused | None:
    if _must_wait(seating, stage):
        return Refused("Wait for the round to end before you add anyone.")
    return why_no_room(seating)


def add(
    seating: Seating, name: str, bot: Strength | None, stage: Stage, context: MoveContext
) -> Seating:
    """Seats a bot (host only) or a guest. A name that was here before gets its net back."""
    adder = seating.require_host(context.sender) if bot else seating.seat_of(context.sender)
    if reason := why_no_adding(seating, stage):
        raise reason
    if bot:
        return seat_bot(seating, name, bot, context)
    return _seat_guest(seating, name, adder, context)


def seat_bot(seating: Seating, name: str, strength: Strength, context: MoveContext) -> Seating:
    who = with_unique_label(seating, Who(_seat_for(seating, NOBODY, name), name, "", bot=strength))
    return _sit(_assign_owner(seating, who.seat, NOBODY), Seat(who), context)


def _seat_guest(seating: Seating, name: str, holder: Seat, context: MoveContext) -> Seating:
    owner = seating.owners[holder.id]
    who = with_unique_label(seating, Who(_seat_for(seating, owner, name), name, ""))
    if holder.sitting_out:
        raise Refused(SITTING_OUT)
    if who.seat in seating.kicked and not seating.is_host(holder.id):
        raise Refused("The host removed {name} from this table.", name=name)
    # This stops a resent form from adding a guest twice. On one phone, names are typed later.
    held = (seating.who(seat).name for seat in seating.held_by(holder.id))
    if not seating.solo and any(same_name(name, other) for other in held):
        raise Refused("{name} is on this phone already.", name=name)
    seating = _assign_owner(seating, who.seat, owner).but(
        guests=seating.guests | {who.seat: holder.id}
    )
    # The guest copies its holder's ready and online state, and has no past hands to go by.
    return _sit(seating, holder.but(who=who, newcomer_for=FIRST_HANDS), context)


def _seat_for(seating: Seating, owner: PlayerId, name: str) -> SeatId:
    """The seat that this owner's guest or bot had under that name, or else a new one."""
    earlier = (
        (gone.who.number, seat_id)
        for seat_id, gone in seating.absent.items()
        if seating.owners[seat_id] == owner and same_name(gone.who.name, name)
        if gone.who.bot or seating.is_guest(seat_id)
    )
    return min(earlier, default=(1, seating.next_seat_id))[1]


def answer(seating: Seating, command: Answer, context: MoveContext) -> Seating:
    seating.require_host(context.sender)
    request = seating.request(command.seat)
    if request is None or request.claims:
        raise Refused("That request is no longer open.")
    if not command.let_in:
        return end_request(seating, request, "turned down", context)
    return _let_in(seating, request, context)


def withdraw(seating: Seating, context: MoveContext) -> Seating:
    request = seating.request(seating.owned_by(context.sender))
    if request is None:
        raise Refused("You have no request open.")
    return end_request(seating, request, "left", context)


def end_request(seating: Seating, request: Request, why: Absence, context: MoveContext) -> Seating:
    context.emit(RequestEnded(request.seat.who, why))
    return _record_absent(seating.without_request(request), request.seat.who, why)


def leave(seating: Seating, context: MoveContext) -> Seating:
    if seating.request(seating.owned_by(context.sender)):
        return withdraw(seating, context)
    seat = seating.seat_of(context.sender)
    return _unseat(seating, seating.held_by(seat.id), "left", context)


def why_no_kick(seating: Seating, seat_id: SeatId, stage: Stage) -> Refused | None:
    if seat_id == seating.host and not (seating.is_guest(seat_id) and seating.people[1:]):
        return Refused("You cannot kick yourself. Use the arrow to leave.")
    if _must_wait(seating, stage):
        return Refused("Wait for the round to end before you kick anyone.")
    return None


def kick(seating: Seating, seat_id: SeatId, stage: Stage, context: MoveContext) -> Seating:
    """The host can remove anyone. Other players can remove only their own guests."""
    sender = seating.seat_of(context.sender)
    own_guest = seating.guests.get(seat_id) == sender.id and not seating.solo
    if not own_guest:
        seating.require_host(context.sender)
    if reason := why_no_kick(seating, seat_id, stage):
        raise reason
    return unseat(seating, seating.seat(seat_id).id, "left" if own_guest else "kicked", context)


def eject(seating: Seating, command: Eject, context: MoveContext) -> Seating:
    seat_id = seating.owned_by(command.player)
    if request := seating.request(seat_id):
        return end_request(seating, request, "removed", context)
    seat = seating.seat(seat_id)
    if seating.solo:
        return close(seating, context, by_moderator=True)
    ejected = unseat(seating, seat.id, "removed", context)
    return ejected.but(kicked=seating.kicked) if command.for_a_ban else ejected


def unseat(seating: Seating, seat_id: SeatId, why: Absence, context: MoveContext) -> Seating:
    """A guest goes alone, and a player takes their guests with them."""
    going = (seat_id,) if seating.is_guest(seat_id) else seating.held_by(seat_id)
    return _unseat(seating, going, why, context)


def make_host(seating: Seating, seat_id: SeatId, context: MoveContext) -> Seating:
    if seating.named_host is not None:
        context.emit(BecameHost(seating.who(seat_id)))
    guests = dict.fromkeys(seating.guests, seat_id) if seating.one_phone else seating.guests
    return seating.but(host=seat_id, host_clock=None, guests=guests)


def close(seating: Seating, context: MoveContext, *, by_moderator: bool = False) -> Seating:
    for seat in seating.present:
        seating = _record_absent(seating, seat.who, "removed" if by_moderator else "left")
    context.emit(Closed(by_moderator))
    return seating.but(seats=(), requests=(), closed=True)


def _must_wait(seating: Seating, stage: Stage) -> bool:
    """An open table is exempt, because its pause between rounds is too short to act in."""
    return stage is Stage.ROUND and not seating.hostless


def _require_room(seating: Seating) -> None:
    if reason := why_no_room(seating):
        raise NoRoom(reason.message, **reason.values)


def _assign_owner(seating: Seating, seat_id: SeatId, owner: PlayerId) -> Seating:
    return seating.but(
        owners=seating.owners | {seat_id: owner},
        absent={other: gone for other, gone in seating.absent.items() if other != seat_id},
    )


def _let_in(seating: Seating, request: Request, context: MoveContext) -> Seating:
    _require_room(seating)
    return _sit(seating.without_request(request), request.seat, context)


def _sit(seating: Seating, seat: Seat, context: MoveContext) -> Seating:
    seat = seat.but(who=distinct(seating, seat.who))
    context.emit(SatDown(seat.who))
    return seating.but(
        seats=(*seating.seats, seat),
        have_sat=seating.have_sat | {seat.id},
        kicked=seating.kicked - {seat.id},
    )


def _unseat(
    seating: Seating, going: tuple[SeatId, ...], why: Absence, context: MoveContext
) -> Seating:
    """`why` applies to the first seat. The others are its guests, whose reason is "left"."""
    reasons: dict[SeatId, Absence] = {seat: why if seat == going[0] else "left" for seat in going}
    for seat_id, reason in reasons.items():
        context.emit(Left(seating.who(seat_id), reason))
    staying = {seat.id for seat in seating.people}.difference(going)
    if not staying:
        return close(seating, context, by_moderator=why == "removed")
    if seating.host in going:
        seating = _replace_host(seating, staying, context)
    gone = {seat: Absentee(seating.who(seat), reason) for seat, reason in reasons.items()}
    return seating.but(
        seats=tuple(seat for seat in seating.seats if seat.id not in going),
        absent=seating.absent | gone,
        kicked=seating.kicked | {going[0]} if why in ("kicked", "removed") else seating.kicked,
    )


def _replace_host(seating: Seating, staying: set[SeatId], context: MoveContext) -> Seating:
    if seating.deputy:
        return make_host(seating, seating.deputy, context)
    # A table needs a host, so one stands in until a player is back. One phone has only guests.
    candidates = staying.difference(seating.guests) or staying
    seating = make_host(seating, seating.round_from(seating.host, candidates)[0], context)
    return seating.but(host_clock=HostClock(left=0)) if seating.named_host else seating


def _record_absent(seating: Seating, who: Who, why: Absence) -> Seating:
    return seating.but(absent=seating.absent | {who.seat: Absentee(who, why)})
