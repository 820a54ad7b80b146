"""A round's progress: its finished hands, its clock, and who is ahead.

A phone's count of finished hands updates at most ten times a round, however many are playing.
"""

from math import ceil

from tables.language import formats
from tables.language.current import gettext as _
from tables.party.rules import timetable
from tables.party.rules.stakes import Stakes
from tables.party.rules.state import Interval, Party, Round
from tables.rules.values import SeatId
from tables.screens import controls, hands, seats
from tables.screens.fragments import NOTHING, Fragment, drawing_cache, fragment, joined, printed
from tables.screens.words import fill, names

STEPS = 10
JUST_IN = 4


def on_a_phone(party: Party, round_: Round) -> Fragment:
    done = announced(round_)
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
        return fragment("party/play#stopped")
    if isinstance(phase, Round):
        return controls.clock(phase.ends_at, party.options.clock)
    if isinstance(phase, Interval) and (until := timetable.next_at(party)):
        return controls.clock(until, ceil(until - phase.since))
    return NOTHING


def ahead(party: Party, phase: Round | Interval, template: str) -> Fragment:
    """The best hand of a round or, in the last, the best total."""
    return _leader(party, party.stakes, template) if party.stakes else _best(party, phase, template)


def _leader(party: Party, stakes: Stakes, template: str) -> Fragment:
    label = _("In the lead")
    if stakes.secret or not stakes.top:
        return fragment(
            template, label=label, name=_("A secret") if stakes.secret else _("Nobody yet")
        )
    leaders = [party.seating.who(seat) for seat in stakes.leaders]
    return fragment(
        template,
        label=label,
        face=seats.face(leaders[0]),
        name=names(leaders) if leaders[1:] else seats.name(leaders[0]),
        score=printed(stakes.top),
    )


def _best(party: Party, phase: Round | Interval, template: str) -> Fragment:
    label = _("Best so far") if isinstance(phase, Round) else _("Best of the round")
    if phase.best is None:
        nobody = _("Nobody yet") if isinstance(phase, Round) else _("Nobody qualified")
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


def announced(round_: Round) -> tuple[SeatId, ...]:
    step = ceil(len(round_.hands) / STEPS) or 1
    return round_.done[: len(round_.done) // step * step]


def _meter(done: int, of: int, roughly: bool, faces: str) -> Fragment:
    count = printed(formats.left_to_right(f"{done}+") if roughly else done)
    share = printed(100 * done // (of or 1))
    return fragment("party/progress", done=count, of=printed(of), share=share, faces=faces)


@drawing_cache
def _pips(number: int, length: int) -> Fragment:
    styles = ["past"] * (number - 1) + ["on"] + [""] * (length - number)
    return fragment(
        "party/progress#pips",
        pips=joined(fragment("party/progress#pip", style=it) for it in styles),
    )
