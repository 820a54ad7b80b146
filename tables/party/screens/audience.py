"""Whose phones a command can change. No other is drawn, which keeps a large party cheap."""

from collections.abc import Collection

from tables.party.rules.state import Party, Round
from tables.party.screens import guests, progress
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId


def affected_seats(before: Party, after: Party) -> Collection[SeatId] | None:
    """A move, a browser's random bytes, or a phone that locks or wakes shows on no other phone."""
    old, new = before.phase, after.phase
    moved: list[SeatId] = []
    if isinstance(old, Round) and isinstance(new, Round) and old is not new:
        if _shared_news(before, old) != _shared_news(after, new):
            return None
        moved = [seat for seat, hand in new.hands.items() if hand is not old.hands[seat]]
        new = new.but(hands=old.hands, done=old.done)
    if after.but(phase=new, seating=before.seating, commitments=before.commitments) != before:
        return None
    if len(after.seating.seats) == len(before.seating.seats) + 1:
        return _who_sees_an_arrival(before, after)
    return moved if _look_alike(before.seating, after.seating) else None


def _shared_news(party: Party, round_: Round) -> object:
    """What every phone shows of the hands of a round."""
    lead = party.stakes and (party.stakes.top, party.stakes.leaders, party.stakes.secret)
    return round_.hands.keys(), progress.announced(round_), lead


def _who_sees_an_arrival(before: Party, after: Party) -> Collection[SeatId] | None:
    old, new = before.seating, after.seating
    who = new.seats[-1].who
    if guests.is_announced(who) or guests.rough_count(before) != guests.rough_count(after):
        return None
    # Every phone shows who hosts, and may show a request, or that its player is the only person.
    if old.host != new.host or old.requests or not old.holders[1:]:
        return None
    # Those who have the newcomer's face can no longer choose the newcomer's colour.
    return {new.host, *(seat.id for seat in new.seats if seat.who.face == who.face)}


def _look_alike(before: Seating, after: Seating) -> bool:
    """Phones do not show who is online, but it decides who is asked about a claim."""
    after = after.but(moved_at=before.moved_at)
    return after == before or (not after.requests and _all_online(after) == _all_online(before))


def _all_online(seating: Seating) -> Seating:
    seats = tuple(
        seat if seat.connected else seat.but(offline_since=None, grace_until=None)
        for seat in seating.seats
    )
    return seating.but(seats=seats, host_clock=None)
