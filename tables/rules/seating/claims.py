"""That's me: a visitor asks for the seat of a player who is offline, and someone else decides.

A claim is a Request that names a seat, so it lapses, is withdrawn and ends like any other.
"""

from tables.rules.context import MoveContext
from tables.rules.seating import membership
from tables.rules.seating.appearance import with_unique_label
from tables.rules.seating.commands import AnswerClaim, Claim
from tables.rules.seating.events import Claimed, ClaimGranted
from tables.rules.seating.state import Absentee, Request, Seat, Seating, Who
from tables.rules.values import PlayerId, Refused, SeatId, Translatable

NO_CLAIMS = Translatable("Seats cannot be claimed at this table.")


def claimable(seating: Seating) -> tuple[Seat, ...]:
    """The offline holders' seats. A guest's seat changes hands only with its holder's."""
    return tuple(seat for seat in seating.holders if not seat.online)


def why_no_claim(seating: Seating, claimant: SeatId | None) -> Refused | None:
    if seating.named_host is None:
        return Refused(NO_CLAIMS)
    if claimant in seating.order:
        return Refused("You have a seat at this table already.")
    if claimant in seating.kicked:
        return Refused("You were removed from this table, so you can only ask to join it.")
    return None


def decider(seating: Seating, claimed: SeatId) -> SeatId | None:
    """The host or, for the host's own seat, the deputy, or else anyone who is online."""
    if claimed != seating.host:
        return seating.host
    online = {seat.id for seat in seating.holders if seat.online}
    return seating.deputy or next(iter(seating.round_from(claimed, online)), None)


def claim(seating: Seating, command: Claim, context: MoveContext) -> Seating:
    """A claim replaces the sender's earlier request, if any, and needs no free seat."""
    claimant = seating.owned_by(context.sender) or seating.next_seat_id
    if reason := why_no_claim(seating, claimant):
        raise reason
    wanted = seating.seat(command.seat)
    if wanted not in seating.holders:
        raise Refused("Only a player’s own seat can be claimed.")
    if wanted.online:
        raise Refused("{name} is online, so that seat cannot be claimed.", name=wanted.who.label)
    if earlier := seating.request(claimant):
        if earlier.claims == wanted.id:
            return seating
        seating, seat = seating.without_request(earlier), earlier.seat
    else:
        who = Who(claimant, command.name, command.colour, avatar=command.avatar)
        seat = Seat(with_unique_label(seating, who), context.now)
    context.emit(Claimed(seat.who, wanted.who))
    return membership.open_request(seating, seat, context, claims=wanted.id)


def answer(seating: Seating, command: AnswerClaim, context: MoveContext) -> Seating:
    sender, request = seating.seat_of(context.sender), seating.request(command.claimant)
    if request is None or request.claims != command.seat:
        raise Refused("That claim is no longer open.")
    if sender.id != decider(seating, command.seat):
        raise Refused("That claim is for someone else to decide.")
    if not command.granted:
        return membership.end_request(seating, request, "claim refused", context)
    granted = _hand_over(seating, request, seating.who(command.seat), context)
    return _void(granted, {command.seat}, context)


def claimed_from(seating: Seating, player: PlayerId, claimant: PlayerId) -> Seat | None:
    """The claimant's seat, if it was the player's and the player has not taken another since."""
    seat_id = seating.owned_by(claimant)
    if seat_id not in seating.order or seating.owned_by(player) in seating.order:
        return None
    seat = seating.seat(seat_id)
    return seat if player in seating.former_owners(seat.id) else None


def rejoin(seating: Seating, claimant: PlayerId, context: MoveContext) -> Seating:
    """Gives a claimed seat back, as if its old player's claim to it had been granted."""
    seat = context.sender and claimed_from(seating, context.sender, claimant)
    if not seat or (own_id := seating.owned_by(context.sender)) is None:
        raise Refused("That seat was not claimed from you.")
    request = seating.request(own_id) or Request(seat.but(who=seating.who(own_id)), context.now)
    return _hand_over(seating, request, seat.who, context)


def void_stale(seating: Seating, context: MoveContext) -> Seating:
    """Any command may end a claim: the seat's player can come back, leave or be removed."""
    claimed = {request.claims for request in seating.requests if request.claims}
    if not claimed:
        return seating
    return _void(seating, claimed - {seat.id for seat in claimable(seating)}, context)


def _void(seating: Seating, seats: set[SeatId], context: MoveContext) -> Seating:
    for request in seating.requests:
        if request.claims in seats:
            seating = membership.end_request(seating, request, "claim void", context)
    return seating


def _hand_over(seating: Seating, request: Request, who: Who, context: MoveContext) -> Seating:
    """The seat keeps its id and look, so the game is unaffected. Its old player becomes an absentee
    under a new seat id, so that the table can tell them what happened and let them rejoin.
    """
    claimant, displaced = request.seat, seating.next_seat_id
    held = [seat for seat in seating.owners if seating.holder(seat) == who.seat]
    owners = dict.fromkeys(held, seating.owners[claimant.id])
    absent = {
        claimant.id: Absentee(claimant.who, "moved"),
        displaced: Absentee(with_unique_label(seating, who.but(seat=displaced)), "displaced"),
    }
    for seat in map(seating.seat, seating.held_by(who.seat)):
        seating = seating.with_seat(
            seat.but(offline_since=claimant.offline_since, grace_until=claimant.grace_until)
        )
    context.emit(ClaimGranted(who))
    return seating.without_request(request).but(
        owners=seating.owners | owners | {displaced: seating.owners[who.seat]},
        absent=seating.absent | absent,
        have_sat=seating.have_sat | {displaced},
        displaced=seating.displaced | {displaced: who.seat},
    )
