"""The leaderboard: the top places, and how far each player has risen or fallen."""

from collections.abc import Sequence
from itertools import islice

from django.utils.safestring import SafeString

from tables.party.rules.scores import LAST_ROUND_TIMES, Score, places
from tables.party.rules.state import Party
from tables.rules.hand import PERFECT
from tables.rules.values import SeatId
from tables.screens import seats
from tables.screens.fragments import Fragment, fragment, joined, printed

ROWS = 10
# The most points that a bar spans: as many as the last round can make up.
_LONGEST_BAR = PERFECT * LAST_ROUND_TIMES


def board(party: Party, me: SeatId | None, most: int = ROWS) -> Fragment:
    """The top `most` rows. A viewer who ranks lower takes the last row."""
    shown = list(islice(party.places, most))
    if me in party.places and me not in shown:
        shown[-1] = me
    earlier = places({seat: it.total - it.gained for seat, it in party.ranked.items()})
    span = _span([party.scores[seat] for seat in shown])
    rows = (_row(party, seat, earlier[seat], span, seat == me) for seat in shown)
    return fragment("party/row#board", rows=joined(rows))


def _span(scores: Sequence[Score]) -> range:
    """The range of totals that the bars cover. Starting at 0 would make the bars look equal."""
    top = max((score.total for score in scores), default=0)
    lowest = min((score.total - score.gained for score in scores), default=0)
    return range(max(lowest, top - _LONGEST_BAR), top)


def _percent(total: int, span: range) -> SafeString:
    return printed(100 * max(total - span.start, 0) // (len(span) or 1))


def _row(party: Party, seat: SeatId, was: int, span: range, mine: bool) -> Fragment:
    who, score, place = party.seating.who(seat), party.scores[seat], party.places[seat]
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
        before=_percent(score.total - score.gained, span),
        after=_percent(score.total, span),
        gained=printed(score.gained),
        total=printed(score.total),
    )
