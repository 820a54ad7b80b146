"""The rules that each host of a table chose, which that player's next table starts with."""

from typing import TypeVar

from tables.rules.seating.membership import FIRST_SEAT
from tables.rules.seating.state import Seating
from tables.rules.values import PlayerId, SeatId

R = TypeVar("R")


def with_choice(chosen: dict[SeatId, R], host: SeatId, rules: R) -> dict[SeatId, R]:
    """The latest choice is kept last."""
    return {seat: theirs for seat, theirs in chosen.items() if seat != host} | {host: rules}


def choice_of(player: PlayerId, seating: Seating, chosen: dict[SeatId, R], current: R) -> R | None:
    """Until somebody changes them, a table's rules are its founder's."""
    latest_first = reversed((chosen or {FIRST_SEAT: current}).items())
    return next((rules for seat, rules in latest_first if seating.owners.get(seat) == player), None)
