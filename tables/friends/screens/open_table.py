"""The two screens that only an open table has: taking seats, and the wait for the next round."""

from tables.friends.rules.open_table import OpenTable, result_lasts
from tables.friends.rules.state import FriendsTable
from tables.friends.screens import leaving, settings
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.game import View
from tables.rules.seating.readiness import OPEN_SEAT_KEPT_FOR
from tables.screens import controls, frame, seats, words
from tables.screens.fragments import LAYOUT, NOTHING, Screen, fragment
from tables.screens.invitation import Address


def terms(table: FriendsTable, timed: bool) -> tuple[str, ...]:
    seconds = round(table.seating.away_after)
    clock = ngettext("{count} second a move", "{count} seconds a move", seconds).format(
        count=seconds
    )
    return *settings.all_terms(table), clock if timed else _("No clock until others join")


def taking_seats(view: View[FriendsTable], address: Address) -> Screen:
    table = view.state
    stakes = terms(table, timed=not table.seating.untimed)
    plates = [seats.plate(view, seat, table.stage) for seat in table.seating.seats]
    return {
        LAYOUT: fragment("friends/open_table"),
        "bar": frame.bar(
            _("Open table"), words.table_name(address.code), warning=leaving.cost(view)
        ),
        "lesson": settings.lesson(table.options),
        "players": seats.room(plates, size=table.seating.size),
        "stakes": fragment("tables/door#stakes", stakes=stakes),
    }


def countdown(view: View[OpenTable]) -> Screen:
    table, me = view.state, view.seat
    clock = controls.clock(table.next_round_at, result_lasts(table.seating))
    if me.sitting_out:
        clock = controls.clock(me.kept_until, OPEN_SEAT_KEPT_FOR)
    news = _("Next round coming up") if table.next_round_at else _("Waiting")
    return {
        "clock": clock,
        "change-ante": NOTHING,
        "action": controls.come_back(table.seating, me) or controls.idle(news),
    }
