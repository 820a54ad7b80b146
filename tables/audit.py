"""Checks each table's chips against the ledger."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from django.db import transaction
from django.db.models import QuerySet, Sum

from tables import models
from tables.models import Table
from tables.modes import MODES
from tables.rules.ledger import Account, Transfer, changes, is_at_table
from tables.storage import codec

Check = Callable[[Table], Iterator[str]]


def faults(code: str, *more_checks: Check) -> list[str]:
    """Describes each fault in one table. It is safe to run while the site is serving."""

    def found_in(rows: QuerySet[Table]) -> list[str]:
        return [fault for row in rows for fault in _faults(row, more_checks)]

    rows = Table.objects.filter(code=code, deleting=False)
    # Check without a lock first, so as not to block moves. A concurrent move can look like a fault,
    # so anything found is checked again under the lock.
    if not found_in(rows):
        return []
    with transaction.atomic():
        return found_in(rows.select_for_update(no_key=True))


def faults_of_banks() -> list[str]:
    banks = {mode.bank for mode in MODES.values() if mode.bank}
    return [fault for bank in banks for fault in bank.faults()]


def _faults(row: Table, more_checks: Iterable[Check]) -> Iterator[str]:
    try:
        held = MODES[row.game].game.balances(codec.state_of(row))
    except Exception as error:
        yield f"its snapshot cannot be read ({error})"
        return
    by_ledger = gains([row.id])
    for account in sorted(filter(is_at_table, {*held, *by_ledger})):
        has, should_have = held.get(account, 0), by_ledger[account]
        if has != should_have:
            yield f"{account} holds {has}, but its transfers come to {should_have}"
    elsewhere = (chips for account, chips in by_ledger.items() if not is_at_table(account))
    if total := sum(held.values()) + sum(elsewhere):
        yield f"its chips add up to {total}, not 0"
    for check in more_checks:
        yield from check(row)


def gains(table_ids: Collection[int]) -> Counter[Account]:
    """What each account has gained at these tables, by the ledger."""
    flows = models.Transfer.objects.filter(event__table__in=table_ids)
    totals = flows.values_list("source", "target").annotate(Sum("amount"))
    return changes(Transfer(Account(a), Account(b), chips) for a, b, chips in totals)
