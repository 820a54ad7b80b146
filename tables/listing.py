"""The public tables, for Find a table."""

import logging
from collections.abc import Iterator

from tables.live import snapshots
from tables.models import Table
from tables.modes import MODES
from tables.screens.fragments import Fragment
from tables.screens.invitation import listing

MOST_LISTED = 40

logger = logging.getLogger(__name__)


def public_tables(game: str) -> Iterator[Fragment]:
    """Those with somebody connected come first, and then the newest."""
    rows = Table.objects.filter(game=game, listed=True).order_by("-attended", "-id")
    for row in rows[:MOST_LISTED]:
        try:
            state = snapshots.state_of(row)
            yield listing(row.code, state.seating, MODES[game].describe(state))
        except Exception:
            logger.exception("Table %s cannot be listed.", row.code)
