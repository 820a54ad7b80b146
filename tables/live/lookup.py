"""Finds a table by its code. Wrong codes are rate-limited, so that private ones stay secret."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from tables.live.database import in_database
from tables.models import Seat, Table
from tables.players import limits
from tables.rules.codes import spaced
from tables.rules.values import PlayerId, Refused

WRONG_CODES = "wrong_codes_an_hour"

_LIMITS_THREAD = ThreadPoolExecutor(1, "limits")


class NoSuchTable(Refused):
    pass


def table_id(code: str, player: PlayerId | None, network: str) -> int:
    """Once a network is over the limit, a player on it finds only tables they have sat at."""
    try:
        return _find(code, player, limits.is_spent(WRONG_CODES, network))
    except NoSuchTable:
        limits.spend(WRONG_CODES, network)
        raise


async def require_table(code: str, player: PlayerId | None, network: str) -> None:
    """Like `table_id`, but checks the rate limit on its own thread, because Redis may hang."""
    on_thread = asyncio.get_running_loop().run_in_executor
    over_limit = await on_thread(_LIMITS_THREAD, limits.is_spent, WRONG_CODES, network)
    try:
        await in_database(_find, code, player, over_limit)
    except NoSuchTable:
        await on_thread(_LIMITS_THREAD, limits.spend, WRONG_CODES, network)
        raise


def _find(code: str, player: PlayerId | None, over_limit: bool) -> int:
    if over_limit and not Seat.objects.filter(table__code=code, player=player or "").exists():
        raise limits.LimitExceeded(WRONG_CODES)
    found = Table.objects.filter(code=code, deleting=False).values_list("id", flat=True).first()
    if found is None:
        raise NoSuchTable(f"No table has the code {spaced(code)}.")
    return found
