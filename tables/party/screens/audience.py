"""Works out which phones a command affects. Only those are redrawn, so large parties are cheap."""

from collections.abc import Collection

from tables.party.rules.state import Party, Round
from tables.party.screens import guests, progress
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId


def affected_seats(before: Party, after: Party) -> Collection[SeatId] | None:
    """The seats to redraw, or None for all.

    Most moves, dice seeds from browsers and changes of online status affect no other phone.
    """
    old, new = before.phase, after.phase
    moved: list[SeatId] = []
    if isinstance(old, Round) and isinstance(new, Round) and old is not new:
        if _shared_round_state(before, old) != _shared_round_state(after, new):
            return None
        moved = [seat for seat, hand in new.hands.items() if hand is not old.hands[seat]]
        new = new.but(hands=old.hands, done=old.done)
    if after.but(phase=new, seating=before.seating, commitments=before.commitments) != before:
        return None
    if len(after.seating.seats) == len(before.seating.seats) + 1:
        return _who_sees_an_arrival(before, after)
    return moved if _render_the_same(before.seating, after.seating) else None


def _shared_round_state(party: Party, round_: Round) -> object:
    """What every phone shows of the hands of a round."""
    lead = party.stakes and (party.stakes.top, party.stakes.leaders, party.stakes.secret)
    return round_.hands.keys(), progress.announced(round_), lead


def _who_sees_an_arrival(before: Party, after: Party) -> Collection[SeatId] | None:
    old, new = before.seating, after.seating
    who = new.seats[-1].who
    if guests.is_announced(who) or guests.rough_count(before) != guests.rough_count(after):
        return None
    if guests.languages(before) != guests.languages(after):
        return None
    # Every phone shows the host, and may show a join request or that its player is alone.
    if old.host != new.host or old.requests or not old.holders[1:]:
        return None
    # Players with the newcomer's face are affected: they can no longer choose the same colour.
    return {new.host, *(seat.id for seat in new.seats if seat.who.face == who.face)}


def _render_the_same(before: Seating, after: Seating) -> bool:
    """Whether phones draw both seatings alike. Online status matters only during a request."""
    after = after.but(moved_at=before.moved_at)
    return after == before or (not after.requests and _all_online(after) == _all_online(before))


def _all_online(seating: Seating) -> Seating:
    seats = tuple(
        seat if seat.connected else seat.but(offline_since=None, grace_until=None)
        for seat in seating.seats
    )
    return seating.but(seats=seats, host_clock=None)
