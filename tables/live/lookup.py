"""Finds a table by its code. Wrong codes are rate-limited, so that private ones stay secret."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from tables.models import Seat, Table, sql
from tables.players import limits
from tables.rules.codes import spaced
from tables.rules.values import PlayerId, Refused, Translatable

WRONG_CODES = "wrong_codes_an_hour"

_LIMITS_THREAD = ThreadPoolExecutor(1, "limits")


class NoSuchTable(Refused):
    def __init__(self, code: str) -> None:
        super().__init__(Translatable("No table has the code {code}."), code=spaced(code))


def require_table(code: str, player: PlayerId | None, network: str) -> None:
    if limits.is_spent(WRONG_CODES, network):
        require_has_sat(code, player)
    if not _ids(code):
        limits.spend(WRONG_CODES, network)
        raise NoSuchTable(code)


@asynccontextmanager
async def guessing(code: str, network: str) -> AsyncIterator[bool]:
    """For a socket: gives whether the network is over the limit, and counts a wrong code.

    It asks on a thread of its own, because Redis may hang.
    """
    on_thread = asyncio.get_running_loop().run_in_executor
    try:
        yield await on_thread(_LIMITS_THREAD, limits.is_spent, WRONG_CODES, network)
    except Table.DoesNotExist:
        await on_thread(_LIMITS_THREAD, limits.spend, WRONG_CODES, network)
        raise NoSuchTable(code) from None


def require_has_sat(code: str, player: PlayerId | None) -> None:
    """Once a network is over the limit, a player on it finds only tables they have sat at."""
    if not Seat.objects.filter(table__code=code, player=player or "").exists():
        raise limits.LimitExceeded(WRONG_CODES)


@sql.prepared
def _ids(code: str) -> sql.Query:
    return Table.objects.filter(code=code, deleting=False).values_list("id")
