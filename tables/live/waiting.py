"""No clock runs against a player whom the server has not yet been able to let in.

The server cannot know who is waiting until it has let them in. So for as long as anybody waits, it
holds the clock of every table at which a player has no socket. Other tables play on.
"""

import time

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, When

from tables.live import presence
from tables.models import Seat, Table, Uptime
from tables.modes import keeping_wall_time
from tables.rules.values import Seconds
from tables.storage import clock

# Longer than any clock that costs a turn. A table that is due later than this is merely idle.
_NEAR: Seconds = 10 * 60


def hold_clocks(since: Seconds) -> None:
    """Gives those tables back the time from `since`, a wall time, until now."""
    theirs = presence.vouched_for().filter(table=OuterRef("table"), player=OuterRef("player"))
    missing = Seat.objects.filter(~Exists(theirs), table=OuterRef("id"), present=True)
    waiting = Table.objects.filter(Exists(missing), due_at__lt=clock.now() + _NEAR)
    with transaction.atomic():
        # All processes share this row, so that no second is given back twice.
        uptime = Uptime.objects.select_for_update().get()
        now = time.time()
        lost, uptime.held_until = now - max(since, min(uptime.held_until, now)), now
        uptime.save(update_fields=["held_until"])
        # Waiting for a table that is locked could deadlock, and it loses only this one step.
        free = waiting.select_for_update(skip_locked=True, no_key=True)
        # A deadline by the wall clock has now come nearer, and a tick works out by how much.
        due_at = Case(When(game__in=keeping_wall_time(), then=0.0), default=F("due_at"))
        held = Table.objects.filter(id__in=free.values("id"))
        held.update(held_for=F("held_for") + lost, due_at=due_at)
