"""What a table is waiting for from a seat."""

from typing import Literal

from tables.rules.values import SeatId, Seconds, Value


class Wait(Value, frozen=True):
    seat: SeatId
    what: Literal["turn", "ready"]
    # When the table stops waiting, if a clock is running.
    until: Seconds | None
