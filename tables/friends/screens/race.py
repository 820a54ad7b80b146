"""What only the race shows: how far there is to go, and the score sheet."""

from tables.friends.rules.state import FriendsTable, Turn
from tables.language.current import gettext as _
from tables.screens import terms, words
from tables.screens.fragments import Fragment, fragment


def to_go(table: FriendsTable, turn: Turn) -> int:
    """The points that would put this player past the target, and ahead of anyone who is."""
    others = (table.points(seat) + 1 for seat in table.seating.order if seat != turn.seat)
    return max(table.options.target, *others, 0) - table.points(turn.seat)


def stakes(table: FriendsTable, turn: Turn) -> Fragment:
    return fragment(
        "friends/race_stakes",
        title=_("Tie-break") if table.tied_for_it else terms.race_to(table.options.target),
        to_go=max(to_go(table, turn), 0),
    )


def task(table: FriendsTable, turn: Turn) -> str:
    points, needed = table.points(turn.seat), to_go(table, turn)
    if needed <= 0:
        return words.fill(_("You lead with <b>{points}</b>. Stay ahead."), points=points)
    target = table.options.target
    text = _("You have <b>{points}</b>, and need <strong>{needed}</strong> to reach {target}.")
    if points + needed > target:
        text = _("You have <b>{points}</b>, and need <strong>{needed}</strong> to lead.")
    return words.fill(text, points=points, needed=needed, target=target)


def sheet(table: FriendsTable) -> Fragment:
    seats = table.seating.order
    totals = tuple(table.points(seat) for seat in seats)
    return fragment(
        "friends/sheet",
        people=tuple(seat.who for seat in table.seating.seats),
        rows=tuple(tuple(row.get(seat) for seat in seats) for row in table.sheet),
        totals=totals,
        best=max(totals),
        target=table.options.target,
    )
