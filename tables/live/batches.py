"""Commands that arrive while a commit is under way share the next one. None waits for company."""

import asyncio
from contextvars import Context

from tables.live import store
from tables.live.database import OUTAGE, in_database
from tables.live.store import GoAlone, Order, Outcome, Update

MOST = 200

Waiting = list[tuple[Order, asyncio.Future[Outcome]]]

# By event loop, because a management command brings its own.
_QUEUES: dict[asyncio.AbstractEventLoop, tuple[Waiting, asyncio.Task[None]]] = {}


async def apply(order: Order) -> Update | None:
    """As `store.apply`."""
    loop = asyncio.get_running_loop()
    if loop not in _QUEUES:
        waiting: Waiting = []
        _QUEUES[loop] = waiting, loop.create_task(_work_off(waiting), context=Context())
    decided: asyncio.Future[Outcome] = loop.create_future()
    _QUEUES[loop][0].append((order, decided))
    match outcome := await decided:
        case GoAlone():
            return await in_database(store.apply, order.code, order.command, order.sender)
        case Exception():
            raise outcome
        case _:
            return outcome


async def _work_off(waiting: Waiting) -> None:
    try:
        while batch := waiting[:MOST]:
            del waiting[:MOST]
            outcomes = await _commit([order for order, _ in batch])
            for (_, decided), outcome in zip(batch, outcomes, strict=True):
                if not decided.cancelled():
                    decided.set_result(outcome)
    finally:
        del _QUEUES[asyncio.get_running_loop()]


async def _commit(orders: list[Order]) -> list[Outcome]:
    try:
        return await in_database(store.apply_together, orders)
    except OUTAGE as error:
        # Never tried again: a connection can be lost after its commit has been made.
        return [error] * len(orders)
    except Exception:
        # Nothing was saved, and only alone can the one at fault be told from the rest.
        return [GoAlone()] * len(orders)
