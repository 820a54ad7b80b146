"""Adding someone on this phone at a shared table, and removing them."""

from tables.friends.rules.state import FriendsTable
from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.game import View
from tables.rules.seating import membership
from tables.rules.seating.commands import AddPlayer, Kick
from tables.rules.seating.state import Stage
from tables.rules.values import SeatId
from tables.screens import controls, seats
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, printed


def regions(view: View[FriendsTable]) -> Screen:
    table = view.state
    entries = joined(_entry(table, seat) for seat in view.held if seat != view.me)
    return {
        "guests-menu": _menu(),
        "guests-sheet": _sheet(),
        "guests-list": fragment("friends/guests/sheet#list", entries=entries)
        if entries
        else NOTHING,
        "guests-note": controls.text(
            str(membership.why_no_adding(table.seating, table.stage) or "")
        ),
    }


def _entry(table: FriendsTable, seat: SeatId) -> Fragment:
    who = table.seating.who(seat)
    return fragment(
        "friends/guests/entry",
        face=seats.face(who),
        name=seats.name(who),
        label=printed(naming.label(who)),
        remove=None if membership.why_no_kick(table.seating, seat, table.stage) else Kick(seat),
        warning="" if table.stage is Stage.WAITING_ROOM else _(seats.GUEST_REMOVED),
    )


@per_language()
def _menu() -> Fragment:
    return fragment("friends/guests/sheet#menu")


# It never changes, so no update disturbs a half-typed name.
@per_language()
def _sheet() -> Fragment:
    return fragment("friends/guests/sheet", add=AddPlayer())
