"""The first ten places, with how each has moved."""

from itertools import islice

from tables.party.rules.scores import places
from tables.party.rules.state import Party
from tables.rules.values import SeatId
from tables.screens import seats
from tables.screens.fragments import Fragment, fragment, joined, printed

ROWS = 10


def board(party: Party, me: SeatId | None) -> Fragment:
    """A reader who is further down has the last row."""
    shown = list(islice(party.places, ROWS))
    if me in party.places and me not in shown:
        shown[-1] = me
    earlier = places({seat: it.total - it.gained for seat, it in party.ranked.items()})
    rows = (_row(party, seat, earlier[seat], seat == me) for seat in shown)
    return fragment("party/board", rows=joined(rows))


def _row(party: Party, seat: SeatId, was: int, mine: bool) -> Fragment:
    who, score, place = party.seating.who(seat), party.scores[seat], party.places[seat]
    top = party.scores[next(iter(party.places))].total or 1
    # Before the first round everyone shares first place, so nobody has fallen from it.
    climbed = was - place if party.played > 1 else 0
    return fragment(
        "party/row",
        leads=place == 1 and score.total > 0,
        mine=mine,
        place=printed(place),
        way="up" if climbed > 0 else "down" if climbed else "",
        moved=printed(abs(climbed)),
        face=seats.face(who),
        name=seats.name(who),
        before=printed(100 * (score.total - score.gained) // top),
        after=printed(100 * score.total // top),
        gained=printed(score.gained),
        total=printed(score.total),
    )
