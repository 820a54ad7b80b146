"""Chips only ever move from one account to another."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NewType, TypeAlias

from tables.rules.values import Chips, PlayerId, SeatId, Value

Account = NewType("Account", str)
Funds: TypeAlias = Mapping[Account, Chips]

POT = Account("pot")
HOUSE = Account("house")


def seat_account(seat: SeatId) -> Account:
    return Account(f"seat:{seat}")


def wallet_account(player: PlayerId) -> Account:
    return Account(f"wallet:{player}")


def bets_account(player: PlayerId) -> Account:
    """Where a player's stakes lie between leaving the wallet and being settled."""
    return Account(f"bets:{player}")


def is_at_table(account: Account) -> bool:
    """Wallets and the house outlive any table, so no table's snapshot accounts for them."""
    return account != HOUSE and not account.startswith("wallet:")


class Transfer(Value, frozen=True):
    source: Account
    target: Account
    amount: Chips

    def change_to(self, account: Account) -> Chips:
        return self.amount * ((account == self.target) - (account == self.source))


def changes(transfers: Iterable[Transfer]) -> Counter[Account]:
    """Each account's net gain from these transfers."""
    gained: Counter[Account] = Counter()
    for transfer in transfers:
        gained[transfer.source] -= transfer.amount
        gained[transfer.target] += transfer.amount
    return gained
