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

# One, because each more would take a further share of the interpreter from the moves.
_SOLVER = ThreadPoolExecutor(1, "solver")


async def apply(queued: QueuedCommand) -> Update | None:
    """As `store.apply`, but whatever must be solved for it is solved between transactions."""
    while True:
        try:
            return await _try(queued)
        except solving.Unsolved as unsolved:
            with background.short_turns():
                await asyncio.get_running_loop().run_in_executor(_SOLVER, unsolved.solve)


async def _try(queued: QueuedCommand) -> Update | None:
    due = database.deadline()
    match outcome := await _COMMITS.add((queued, due)):
        case NeedsOwnTransaction():
            with database.until(due):
                return await in_database(_alone, queued)
        case Exception():
            raise outcome
        case _:
            return outcome


async def _commit(waiting: list[tuple[QueuedCommand, Seconds]]) -> list[Outcome]:
    try:
        # Batches go in order, so by the earliest deadline in each, no command outwaits its own.
        with database.until(min(due for _, due in waiting)):
            return await in_database(_together, [queued for queued, _ in waiting])
    except OUTAGE as error:
        # Never tried again: a connection can be lost after its commit has been made.
        return [error] * len(waiting)
    except Exception:
        # Nothing was saved. Each command is retried alone, so that only the faulty one fails.
        return [NeedsOwnTransaction()] * len(waiting)


def _together(batch: list[QueuedCommand]) -> list[Outcome]:
    with solving.deferred():
        return store.apply_together(batch)


def _alone(queued: QueuedCommand) -> Update | None:
    with solving.deferred():
        return store.apply(queued.code, queued.command, queued.sender)


_COMMITS = Batcher(_commit)
