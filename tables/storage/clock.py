"""Table time: the wall clock, less all the time during which no server was running.

Every deadline is in table time, so an outage extends them all at once and no table is touched.
"""

import time

from django.db import transaction

from tables.models import Connection, Uptime
from tables.rules.values import Seconds

BEAT_EVERY: Seconds = 1
OUTAGE_AFTER: Seconds = 2.5
# Extra time added to every deadline after an outage, so that browsers can reconnect.
GRACE: Seconds = 10
# After a restart, this much more for each socket that was open and has to be let in again.
GRACE_A_SOCKET: Seconds = 0.015
MOST_SOCKETS = 4000


class Clock:
    def __init__(self) -> None:
        self._uptime = Uptime(beat_at=0)

    def now(self) -> Seconds:
        """May write to the database, so call it outside a transaction that could be undone."""
        if abs(time.time() - self._uptime.beat_at) >= BEAT_EVERY:
            self._uptime = _beat(starting=not self._uptime.beat_at)
        return time.time() - self._uptime.behind

    def behind(self) -> Seconds:
        """How far the last `now` was behind the wall clock."""
        return self._uptime.behind

    def reconnect_by(self) -> Seconds:
        """When the grace after the latest outage ends, which is where table time had stopped."""
        return self._uptime.furthest


@transaction.atomic
def _beat(*, starting: bool) -> Uptime:
    uptime, _ = Uptime.objects.select_for_update().get_or_create(
        id=1, defaults={"beat_at": time.time()}
    )
    silence = time.time() - uptime.beat_at
    # A wall clock that was set back is caught here too.
    if abs(silence) > OUTAGE_AFTER:
        returning = Connection.objects.all()[:MOST_SOCKETS].count() if starting else 0
        stopped_at = uptime.beat_at - uptime.behind
        uptime.furthest = max(uptime.furthest, stopped_at)
        # Grace that is still unspent counts, or a run of restarts would hold bots up for minutes.
        unspent = uptime.furthest - stopped_at
        uptime.behind += silence + max(0, GRACE + returning * GRACE_A_SOCKET - unspent)
    uptime.beat_at += silence
    uptime.save()
    return uptime


_CLOCK = Clock()
now, behind, reconnect_by = _CLOCK.now, _CLOCK.behind, _CLOCK.reconnect_by
