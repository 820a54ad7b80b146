"""The pages that this process serves, by their table."""

from collections.abc import Awaitable, Callable

from tables import metrics
from tables.live.store import Update

Listener = Callable[[Update], Awaitable[None]]

TABLES: dict[str, set[Listener]] = {}

metrics.TABLES.set_function(lambda: len(TABLES))


def join(code: str, listener: Listener) -> None:
    TABLES.setdefault(code, set()).add(listener)


def leave(code: str, listener: Listener) -> None:
    listeners = TABLES.get(code, set())
    listeners.discard(listener)
    if not listeners:
        TABLES.pop(code, None)


async def tell(update: Update) -> None:
    """One after another, which is no wait: daphne queues what a browser is slow to take."""
    for listener in list(TABLES.get(update.code, ())):
        await listener(update)
