"""Converts a time of day on the host's clock to the next instant at which it occurs."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, time, timedelta, timezone
from typing import Annotated

from msgspec import Meta

from tables.party.rules.state import Finish
from tables.rules.values import Refused, Seconds, Value

_FORMATS = (
    *("%H:%M", "%H:%M:00", "%H.%M", "%Hh%M", "%H%M", "%H"),
    *("%I:%M%p", "%I.%M%p", "%I%M%p", "%I%p"),
)

MinutesAheadOfUtc = Annotated[int, Meta(gt=-24 * 60, lt=24 * 60)]


class Zone(Value, frozen=True):
    """The next two days of a time zone, as a browser knows them.

    A zone's name would not do, because the server's rules for it may be older than the browser's.
    """

    offset: MinutesAheadOfUtc = 0
    changes_at: Seconds | None = None
    changes_to: MinutesAheadOfUtc = 0

    def clock_at(self, instant: Seconds) -> datetime:
        changed = self.changes_at is not None and self.changes_at <= instant
        offset = _fixed_timezone(self.changes_to if changed else self.offset)
        return datetime.fromtimestamp(instant, offset).replace(tzinfo=None)

    def instants_of(self, shown: datetime) -> list[Seconds]:
        """The instants with this local time: none if the clocks skip it, two if they repeat it."""
        offsets = {self.offset, self.changes_to}
        instants = (shown.replace(tzinfo=_fixed_timezone(offset)).timestamp() for offset in offsets)
        return sorted(instant for instant in instants if self.clock_at(instant) == shown)


def next_at(typed: str, zone: Zone, now: Seconds) -> Finish:
    """`now` is wall-clock time. If the time occurs twice, the first still to come is used."""
    clock = zone.clock_at(now)
    wanted = datetime.combine(clock.date(), _read_time(typed))
    if wanted <= clock and not any(instant > now for instant in zone.instants_of(wanted)):
        wanted += timedelta(days=1)
    coming = [instant for instant in zone.instants_of(wanted) if instant > now]
    if not coming:
        raise Refused(
            "The clocks go forward then, and skip {time}. Choose another time.",
            time=wanted.strftime("%H:%M"),
        )
    new_year = wanted.year if wanted == datetime(wanted.year, 1, 1) else None
    return Finish(coming[0], wanted.hour, wanted.minute, new_year)


def _fixed_timezone(offset: int) -> timezone:
    return timezone(timedelta(minutes=offset))


def _read_time(typed: str) -> time:
    text = "".join(unicodedata.normalize("NFKC", typed).upper().split())
    text = re.sub(r"([AP])\.?M\.?", r"\1M", text)
    if text in ("MIDNIGHT", "24", "24:00"):
        return time(0)
    for form in _FORMATS:
        with suppress(ValueError):
            read = datetime.strptime(text, form).time()
            # strptime alone would take "11:3" for 11:03.
            if read.strftime(form).upper().lstrip("0") == text.lstrip("0"):
                return read
    raise Refused("Type a time of day, such as 23:30.")
