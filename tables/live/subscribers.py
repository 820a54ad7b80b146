"""The pages that this process serves, by their table."""

from collections.abc import Awaitable, Callable

from tables import metrics
from tables.rules.values import Value
from tables.storage.store import Update


class SignOut(Value, frozen=True):
    """The pages that these devices have open at this table must close."""

    code: str
    devices: frozenset[str]


Listener = Callable[[Update | SignOut], Awaitable[None]]

TABLES: dict[str, set[Listener]] = {}

metrics.TABLES.set_function(lambda: len(TABLES))


def join(code: str, listener: Listener) -> None:
    TABLES.setdefault(code, set()).add(listener)


def leave(code: str, listener: Listener) -> None:
    listeners = TABLES.get(code, set())
    listeners.discard(listener)
    if not listeners:
        TABLES.pop(code, None)


async def tell(update: Update | SignOut) -> None:
    """Calls each listener in turn. A slow browser delays no other, as daphne buffers writes."""
    for listener in list(TABLES.get(update.code, ())):
        await listener(update)
