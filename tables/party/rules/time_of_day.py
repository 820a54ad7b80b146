"""Finish at: from a time of day on the host's clock to the instant that it next comes."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from tables.party.rules.state import Finish
from tables.rules.values import Refused, Seconds

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))?(?::00)?(?:([ap])\.?m\.?)?", re.ASCII)


def next_at(typed: str, zone_name: str, offset: str, now: Seconds) -> Finish:
    """`now` is by the wall clock. A time that comes twice, as summer time ends, is the next one."""
    wanted, zone = _read_time(typed), _read_zone(zone_name, offset)
    today = datetime.fromtimestamp(now, zone).date()
    for day in today, today + timedelta(days=1):
        instants = [datetime.combine(day, wanted.replace(fold=fold), zone) for fold in (0, 1)]
        if coming := [at for instant in instants if (at := instant.timestamp()) > now]:
            break
    if datetime.fromtimestamp(coming[0], zone).time() != wanted:
        raise Refused(f"The clocks go forward then, and skip {wanted:%H:%M}. Choose another time.")
    return Finish(coming[0], wanted.hour, wanted.minute)


def _read_time(typed: str) -> time:
    text = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if found := _TIME.fullmatch("0" if text == "midnight" else text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (half == "p"), minute)
        if not half and (hour, minute) <= (24, 0):
            return time(hour % 24, minute)
    raise Refused("Type a time of day, such as 23:30.")


def _read_zone(name: str, offset: str) -> tzinfo:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    with suppress(ValueError):
        if zone := datetime.strptime(offset, "%z").tzinfo:
            return zone
    raise Refused("Your browser’s time zone is not one that we know.")
