"""A table on a television: the public view of the game, and an invitation to join."""

from collections.abc import Callable
from typing import Any

from tables.rules.game import View
from tables.rules.seating.state import Seating
from tables.screens import frame
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment
from tables.screens.invitation import Address, Description
from tables.screens.seats import plate, room

DrawFelt = Callable[[View[Any]], Screen | None]

# Two rows, of which the count of free seats takes one place.
_MOST_BESIDE_THE_LESSON = 7


def screen(
    view: View[Any],
    description: Description,
    lesson: Fragment,
    felt: DrawFelt,
    address: Address,
    has_key: bool,
) -> Screen:
    seating: Seating = view.state.seating
    if seating.closed or (seating.solo and not has_key):
        return {LAYOUT: frame.shut_out(seating, television=True)}
    invitation = fragment(
        "tables/tv/invitation",
        address=address,
        description=description,
        paused=seating.paused,
        full=seating.full,
        joinable=not seating.solo,
    )
    drawn = felt(view) or _room(view, description, lesson)
    # The invitation must follow the layout that holds its place. A game may draw its own.
    return drawn if "invitation" in drawn else drawn | {"invitation": invitation}


def _room(view: View[Any], description: Description, lesson: Fragment) -> Screen:
    plates = tuple(plate(view, seat, description.stage) for seat in view.state.seating.seats)
    return {
        LAYOUT: fragment("tables/tv/room"),
        "lesson": lesson if len(plates) <= _MOST_BESIDE_THE_LESSON else NOTHING,
        "players": room(plates, size=view.state.seating.size),
    }
