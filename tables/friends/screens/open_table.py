"""An open table. Its rounds look like any other's, and a clock takes the place of Ready."""

from typing import Any

from tables.friends.rules.open_table import RESULT_LASTS, OpenTable
from tables.friends.rules.state import BetweenRounds, FriendsTable, WaitingRoom
from tables.friends.screens import guests, leaving
from tables.friends.screens import screen as friends
from tables.rules.game import View
from tables.rules.seating.readiness import OPEN_SEAT_KEPT_FOR
from tables.screens import controls, frame, seats, words
from tables.screens.fragments import LAYOUT, NOTHING, Screen, fragment
from tables.screens.invitation import Address, Description


def screen(view: View[Any], address: Address) -> Screen:
    if isinstance(view.state.phase, WaitingRoom):
        return _taking_seats(view, address) | guests.regions(view)
    drawn = friends.screen(view, address)
    return drawn | _countdown(view) if isinstance(view.state.phase, BetweenRounds) else drawn


def describe(table: FriendsTable) -> Description:
    described = friends.describe(table)
    return described.but(
        stakes=(*described.stakes, f"{table.seating.away_after:.0f} seconds a move")
    )


def _taking_seats(view: View[FriendsTable], address: Address) -> Screen:
    table = view.state
    plates = [seats.plate(view, seat, table.stage) for seat in table.seating.seats]
    return {
        LAYOUT: fragment("friends/open_table"),
        "bar": frame.bar("Open table", words.table_name(address.code), warning=leaving.cost(view)),
        "players": seats.room(plates, size=table.seating.size),
        "stakes": fragment("tables/stakes", stakes=describe(table).stakes),
    }


def _countdown(view: View[OpenTable]) -> Screen:
    table, me = view.state, view.seat
    clock = controls.clock(table.next_round_at, RESULT_LASTS)
    if me.sitting_out:
        clock = controls.clock(me.kept_until, OPEN_SEAT_KEPT_FOR)
    news = "Next round coming up" if table.next_round_at else "Waiting"
    return {
        "clock": clock,
        "change-ante": NOTHING,
        "action": controls.come_back(table.seating, me) or controls.idle(news),
    }
