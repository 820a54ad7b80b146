"""Finding a table by its code, in a way that leaves a private table's too hard to guess."""

from tables import limits
from tables.models import Seat, Table
from tables.rules.codes import spaced
from tables.rules.values import PlayerId, Refused

WRONG_CODES = "wrong_codes_an_hour"


class NoSuchTable(Refused):
    pass


def table_id(code: str, player: PlayerId | None, network: str) -> int:
    """A network that has guessed too much finds only the tables that its players have sat at."""
    guessing = limits.is_spent(WRONG_CODES, network)
    if guessing and not Seat.objects.filter(table__code=code, player=player or "").exists():
        raise limits.TooMuch(WRONG_CODES)
    found = Table.objects.filter(code=code).values_list("id", flat=True).first()
    if found is None:
        limits.spend(WRONG_CODES, network)
        raise NoSuchTable(f"No table has the code {spaced(code)}.")
    return found
