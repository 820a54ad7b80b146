"""The sweep's job that sends notices. It reads what has been committed, so no move calls it."""

import logging

from django.conf import settings
from django.utils.module_loading import import_string

from tables.live.database import OUTAGE, in_database
from tables.models import Subscription
from tables.notifications import notices, outbox, waiting
from tables.notifications.notices import Notice
from tables.notifications.waiting import Unwatched

# How many notices one transaction claims. Moves run between two.
BATCH = 50

logger = logging.getLogger(__name__)

# Tables that need no notice until they change, or another player looks away.
_settled: set[Unwatched] = set()


async def send_notices() -> None:
    if not await in_database(_has_subscribers):
        return
    due: list[Notice] = await in_database(import_string(settings.OPENINGS_FINDER))
    tables = await in_database(waiting.unwatched)
    _settled.intersection_update(tables)
    for table in tables - _settled:
        due += await _notices_at(table)
    for first in range(0, len(due), BATCH):
        for message in await in_database(notices.claim, due[first : first + BATCH]):
            outbox.put(message)


async def _notices_at(table: Unwatched) -> list[Notice]:
    try:
        found = await in_database(waiting.notices_at, table)
    except OUTAGE:
        raise
    except Exception:
        logger.exception("Table %s cannot send notices.", table.code)
        found = []
    if not found:
        _settled.add(table)
    return found


def _has_subscribers() -> bool:
    """It first deletes those that were found dead."""
    while not outbox.DEAD.empty():
        Subscription.objects.filter(id=outbox.DEAD.get()).delete()
    return Subscription.objects.exists()
