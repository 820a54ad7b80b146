"""How far a round has come, and whose phones have to hear of a move.

A phone is told of other people's hands in ten steps a round, however many are playing.
"""

from collections.abc import Collection
from math import ceil

from tables.party.rules import timetable
from tables.party.rules.state import Interval, Party, Round
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId
from tables.screens import controls, hands, seats
from tables.screens.fragments import NOTHING, Fragment, fragment, joined, printed, shared
from tables.screens.words import fill

STEPS = 10
JUST_IN = 4


def concerns(before: Party, after: Party) -> Collection[SeatId] | None:
    """A move, a browser's random bytes, or a phone that locks or wakes shows on no other phone."""
    old, new = before.phase, after.phase
    moved: list[SeatId] = []
    if isinstance(old, Round) and isinstance(new, Round) and old is not new:
        if old.hands.keys() != new.hands.keys() or _announced(old) != _announced(new):
            return None
        moved = [seat for seat, hand in new.hands.items() if hand is not old.hands[seat]]
        new = new.but(hands=old.hands, done=old.done)
    rest = after.but(phase=new, seating=before.seating, deals=before.deals)
    return moved if rest == before and _look_alike(before.seating, after.seating) else None


def on_a_phone(party: Party, round_: Round) -> Fragment:
    done = _announced(round_)
    faces = fill(
        "{}" * len(done[-JUST_IN:]), *(seats.face(party.seating.who(s)) for s in done[-JUST_IN:])
    )
    roughly = bool(done) and len(round_.hands) > STEPS
    return _meter(len(done), len(round_.hands), roughly, faces)


def in_full(round_: Round) -> Fragment:
    return _meter(len(round_.done), len(round_.hands), False, "")


def pips(party: Party) -> Fragment:
    return _pips(party.round_number, timetable.length(party))


def clock(party: Party) -> Fragment:
    phase = party.phase
    if party.seating.paused:
        return fragment("party/stopped")
    if isinstance(phase, Round):
        return controls.clock(phase.ends_at, party.options.clock)
    if isinstance(phase, Interval) and (until := timetable.next_at(party)):
        return controls.clock(until, ceil(until - phase.since))
    return NOTHING


def best_hand(party: Party, phase: Round | Interval, template: str) -> Fragment:
    label = "Best so far" if isinstance(phase, Round) else "Best of the round"
    if phase.best is None:
        nobody = "Nobody yet" if isinstance(phase, Round) else "Nobody qualified"
        return fragment(template, label=label, name=nobody, score="")
    who, hand = party.seating.who(phase.best.seat), phase.best.hand
    return fragment(
        template,
        label=label,
        face=seats.face(who),
        name=seats.name(who),
        score=printed(hand.score),
        tray=hands.tray(hand, who.colour),
    )


def _look_alike(before: Seating, after: Seating) -> bool:
    """Phones do not show who is online, but it decides who is asked about a claim."""
    after = after.but(moved_at=before.moved_at)
    return after == before or (not after.requests and _all_online(after) == _all_online(before))


def _all_online(seating: Seating) -> Seating:
    seats = tuple(seat.but(offline_since=None) for seat in seating.seats)
    return seating.but(seats=seats, host_clock=None)


def _announced(round_: Round) -> tuple[SeatId, ...]:
    step = ceil(len(round_.hands) / STEPS) or 1
    return round_.done[: len(round_.done) // step * step]


def _meter(done: int, of: int, roughly: bool, faces: str) -> Fragment:
    count = printed(f"{done}+" if roughly else done)
    share = printed(100 * done // (of or 1))
    return fragment("party/progress", done=count, of=printed(of), share=share, faces=faces)


@shared
def _pips(number: int, length: int) -> Fragment:
    styles = ["past"] * (number - 1) + ["on"] + [""] * (length - number)
    return fragment("party/pips", pips=joined(fragment("party/pip", style=it) for it in styles))
