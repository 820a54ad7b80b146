"""Chips only ever move from one account to another."""

from typing import NewType

from tables.rules.values import Chips, SeatId, Value

Account = NewType("Account", str)

POT = Account("pot")


def seat_account(seat: SeatId) -> Account:
    return Account(f"seat:{seat}")


class Transfer(Value, frozen=True):
    source: Account
    target: Account
    amount: Chips
