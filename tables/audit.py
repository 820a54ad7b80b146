"""Sets each table's chips against the ledger."""

from collections import Counter
from collections.abc import Collection, Iterator

from django.db import transaction
from django.db.models import Sum

from tables import models
from tables.live import snapshots
from tables.models import Table
from tables.modes import MODES
from tables.rules.ledger import Account, Transfer, changes, is_at_table


def faults(code: str) -> list[str]:
    """What is wrong with one table, in words. It is locked, so this is safe while serving."""
    with transaction.atomic():
        return list(_faults(row)) if (row := _locked(code)) else []


def faults_of_banks() -> list[str]:
    banks = {mode.bank for mode in MODES.values() if mode.bank}
    return [fault for bank in banks for fault in bank.faults()]


def _locked(code: str) -> Table | None:
    """None if it has been pruned since the audit began."""
    return Table.objects.select_for_update(no_key=True).filter(code=code).first()


def _faults(row: Table) -> Iterator[str]:
    try:
        held = MODES[row.game].game.balances(snapshots.state_of(row))
    except Exception as error:
        yield f"its snapshot cannot be read ({error})"
        return
    moved = gains([row.id])
    for account in sorted(filter(is_at_table, {*held, *moved})):
        has, should_have = held.get(account, 0), moved[account]
        if has != should_have:
            yield f"{account} holds {has}, but its transfers come to {should_have}"
    elsewhere = (chips for account, chips in moved.items() if not is_at_table(account))
    if total := sum(held.values()) + sum(elsewhere):
        yield f"its chips add up to {total}, not 0"


def gains(table_ids: Collection[int]) -> Counter[Account]:
    """What each account has gained at these tables, by the ledger."""
    flows = models.Transfer.objects.filter(event__table__in=table_ids)
    totals = flows.values_list("source", "target").annotate(Sum("amount"))
    return changes(Transfer(Account(a), Account(b), chips) for a, b, chips in totals)
