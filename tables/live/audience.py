"""The pages that this process serves, by their table."""

from collections.abc import Callable

from tables import metrics
from tables.live.store import Update

Listener = Callable[[Update], None]

TABLES: dict[str, set[Listener]] = {}

metrics.TABLES.set_function(lambda: len(TABLES))


def join(code: str, listener: Listener) -> None:
    TABLES.setdefault(code, set()).add(listener)


def leave(code: str, listener: Listener) -> None:
    listeners = TABLES.get(code, set())
    listeners.discard(listener)
    if not listeners:
        TABLES.pop(code, None)


def tell(update: Update) -> None:
    for listener in TABLES.get(update.code, ()):
        listener(update)
