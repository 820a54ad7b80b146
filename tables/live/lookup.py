"""Finding a table by its code, in a way that leaves a private table's too hard to guess."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from tables.live.database import in_database
from tables.models import Seat, Table
from tables.players import limits
from tables.rules.codes import spaced
from tables.rules.values import PlayerId, Refused

WRONG_CODES = "wrong_codes_an_hour"

_LIMITS = ThreadPoolExecutor(1, "limits")


class NoSuchTable(Refused):
    pass


def table_id(code: str, player: PlayerId | None, network: str) -> int:
    """A network that has guessed too much finds only the tables that its players have sat at."""
    try:
        return _find(code, player, limits.is_spent(WRONG_CODES, network))
    except NoSuchTable:
        limits.spend(WRONG_CODES, network)
        raise


async def require_table(code: str, player: PlayerId | None, network: str) -> None:
    """As `table_id`. The limit is asked on a thread that no move needs, because Redis may hang."""
    on_thread = asyncio.get_running_loop().run_in_executor
    guessing = await on_thread(_LIMITS, limits.is_spent, WRONG_CODES, network)
    try:
        await in_database(_find, code, player, guessing)
    except NoSuchTable:
        await on_thread(_LIMITS, limits.spend, WRONG_CODES, network)
        raise


def _find(code: str, player: PlayerId | None, guessing: bool) -> int:
    if guessing and not Seat.objects.filter(table__code=code, player=player or "").exists():
        raise limits.TooMuch(WRONG_CODES)
    found = Table.objects.filter(code=code, deleting=False).values_list("id", flat=True).first()
    if found is None:
        raise NoSuchTable(f"No table has the code {spaced(code)}.")
    return found
