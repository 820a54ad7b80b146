"""Commands that arrive while a commit is under way share the next one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from tables.live import background, database
from tables.live.batcher import Batcher
from tables.live.database import OUTAGE, in_database
from tables.rules import solving
from tables.rules.values import Seconds
from tables.storage import store
from tables.storage.store import NeedsOwnTransaction, Outcome, QueuedCommand, Update

# One thread, because each extra one would take more of the GIL away from moves.
_SOLVER = ThreadPoolExecutor(1, "solver")


async def apply(queued: QueuedCommand) -> Update | None:
    """Like `store.apply`, but runs any solver work outside the transaction and then retries."""
    while True:
        try:
            return await _try(queued)
        except solving.Unsolved as unsolved:
            with background.fast_thread_switching():
                await asyncio.get_running_loop().run_in_executor(_SOLVER, unsolved.solve)


async def _try(queued: QueuedCommand) -> Update | None:
    due = database.deadline()
    match outcome := await _COMMITS.add((queued, due)):
        case NeedsOwnTransaction():
            with database.until(due):
                return await in_database(_apply_alone, queued)
        case Exception():
            raise outcome
        case _:
            return outcome


async def _commit(waiting: list[tuple[QueuedCommand, Seconds]]) -> list[Outcome]:
    try:
        # Use the batch's earliest deadline, so that no command waits past its own.
        with database.until(min(due for _, due in waiting)):
            return await in_database(_apply_batch, [queued for queued, _ in waiting])
    except OUTAGE as error:
        # Do not retry: the connection may have dropped after the commit succeeded.
        return [error] * len(waiting)
    except Exception:
        # Nothing was saved. Each command is retried alone, so that only the faulty one fails.
        return [NeedsOwnTransaction()] * len(waiting)


def _apply_batch(batch: list[QueuedCommand]) -> list[Outcome]:
    with solving.deferred():
        return store.apply_together(batch)


def _apply_alone(queued: QueuedCommand) -> Update | None:
    with solving.deferred():
        return store.apply(queued.code, queued.command, queued.sender)


_COMMITS = Batcher(_commit)
