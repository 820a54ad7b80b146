"""Tables with a long past, made by playing one hand and copying its rows."""

import asyncio
import time
from dataclasses import dataclass

from django.db import connection, transaction

from bench.pages import Browser
from bench.tables import PotGame
from tables.models import Event, Table

# The server is running, and needs the database between these transactions.
_PAIRS, _PAUSE = 500, 0.1
_COPY_EVENTS = """
    INSERT INTO tables_event
    (table_id, version, position, kind, format, data, player_id, created_at)
    SELECT table_id, version + %(shift)s, position, kind, format, data, player_id, created_at
    FROM tables_event WHERE table_id = %(table)s AND version <= %(last)s ORDER BY version, position
"""
_COPY_TRANSFERS = """
    INSERT INTO tables_transfer (event_id, source, target, amount)
    SELECT copied.id, {ends}, amount FROM tables_transfer
    JOIN tables_event AS played ON played.id = event_id
    JOIN tables_event AS copied ON copied.table_id = played.table_id
        AND copied.version = played.version + %(shift)s AND copied.position = played.position
    WHERE played.table_id = %(table)s AND played.version <= %(last)s
"""


@dataclass(frozen=True)
class History:
    path: str
    browsers: list[Browser]


async def played(url: str, game: str, seats: int, hands: int) -> History:
    """A table at which each player has had about that many hands. Nobody is connected."""
    await (table := PotGame(url, 0, seats, game)).seat()
    code = table.path.removeprefix("/t/")
    while await asyncio.to_thread(_hands_at, code) < seats:
        await table.move()
    await table.hang_up()
    await asyncio.to_thread(_repeat, code, hands)
    return History(table.path, [page.browser for page in table.pages])


def _hands_at(code: str) -> int:
    return Event.objects.filter(table__code=code, player__isnull=False).count()


def _repeat(code: str, times: int) -> None:
    """The copies come in pairs that move chips opposite ways, so the audit still holds."""
    rows = Table.objects.filter(code=code)
    table, last = rows.values_list("id", "version").get()
    for done in range(0, times, 2 * _PAIRS):
        with transaction.atomic(), connection.cursor() as cursor:
            shift = rows.select_for_update().get().version
            for ends in ("source, target", "target, source") * min(_PAIRS, (times - done) // 2):
                values = {"table": table, "last": last, "shift": shift}
                cursor.execute(_COPY_EVENTS, values)
                cursor.execute(_COPY_TRANSFERS.format(ends=ends), values)
                shift += last
            rows.update(version=shift)
        time.sleep(_PAUSE)
