"""Commands that arrive while a commit is under way share the next one."""

from tables.live import store
from tables.live.batcher import Batcher
from tables.live.database import OUTAGE, in_database
from tables.live.store import GoAlone, Order, Outcome, Update


async def apply(order: Order) -> Update | None:
    """As `store.apply`."""
    match outcome := await _COMMITS.add(order):
        case GoAlone():
            return await in_database(store.apply, order.code, order.command, order.sender)
        case Exception():
            raise outcome
        case _:
            return outcome


async def _commit(orders: list[Order]) -> list[Outcome]:
    try:
        return await in_database(store.apply_together, orders)
    except OUTAGE as error:
        # Never tried again: a connection can be lost after its commit has been made.
        return [error] * len(orders)
    except Exception:
        # Nothing was saved, and only alone can the one at fault be told from the rest.
        return [GoAlone()] * len(orders)


_COMMITS = Batcher(_commit)
