"""Table time: the wall clock, less all the time during which no server was running.

Every deadline is in table time, so an outage extends them all at once and no table is touched.
"""

import time

from django.db import transaction

from tables.models import Uptime, sql
from tables.rules.values import Seconds

BEAT_EVERY: Seconds = 1
OUTAGE_AFTER: Seconds = 2.5
# Extra time added to every deadline after an outage, so that browsers can knock again. However long
# the server then takes to let them in is made good by `tables.live.waiting`.
GRACE: Seconds = 10


class Clock:
    def __init__(self) -> None:
        self._uptime, self._starting = Uptime(beat_at=0), True

    def now(self) -> Seconds:
        """Records a beat when one is due, so call it outside a transaction that could be undone."""
        if self._starting or abs(time.time() - self._uptime.beat_at) >= BEAT_EVERY:
            self.beat()
        return time.time() - self._uptime.behind

    def now_in_transaction(self) -> Seconds:
        """The time for deciding a command, once its table is locked. It writes nothing.

        It rereads the Uptime row, because a restore may have replaced the database before the lock
        was taken.
        """
        uptime = sql.uptime() or Uptime(beat_at=time.time())
        self._allow_for_an_outage(uptime)
        self._uptime = uptime
        return time.time() - uptime.behind

    @transaction.atomic
    def beat(self) -> None:
        uptime, _ = Uptime.objects.select_for_update().get_or_create(
            id=1, defaults={"beat_at": time.time()}
        )
        self._allow_for_an_outage(uptime)
        uptime.beat_at = time.time()
        uptime.save()
        self._uptime, self._starting = uptime, False

    def behind(self) -> Seconds:
        """How far table time was behind the wall clock when it was last read."""
        return self._uptime.behind

    def reconnect_by(self) -> Seconds:
        """When the grace after the latest outage ends, which is where table time had stopped."""
        return self._uptime.furthest

    def _allow_for_an_outage(self, uptime: Uptime) -> None:
        silence = time.time() - uptime.beat_at
        # A wall clock that was set back is caught here too.
        if abs(silence) > OUTAGE_AFTER:
            stopped_at = uptime.beat_at - uptime.behind
            uptime.furthest = max(uptime.furthest, stopped_at)
            # Subtract unused grace, or repeated restarts would stall bots for minutes.
            unspent = uptime.furthest - stopped_at
            uptime.behind += silence + max(0, GRACE - unspent)


_CLOCK = Clock()
now, now_in_transaction, beat = _CLOCK.now, _CLOCK.now_in_transaction, _CLOCK.beat
behind, reconnect_by = _CLOCK.behind, _CLOCK.reconnect_by
