"""A browser's time zone. Scripts keep its name and its present offset from UTC in cookies."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

NAME_COOKIE = "midnight_zone"
# In minutes.
OFFSET_COOKIE = "midnight_utc_offset"
FURTHEST_BEHIND, FURTHEST_AHEAD = timedelta(hours=-12), timedelta(hours=14)

_known_zones = cache(available_timezones)


def offset(cookies: Mapping[str, str]) -> timedelta:
    """Zero if the cookie is missing or invalid."""
    value = cookies.get(OFFSET_COOKIE, "")
    told = timedelta(minutes=int(value) if re.fullmatch(r"-?[0-9]{1,3}", value) else 0)
    return told if FURTHEST_BEHIND <= told <= FURTHEST_AHEAD else timedelta()


def zone(cookies: Mapping[str, str]) -> tzinfo:
    """For times in the past, when the clocks may have been different."""
    name = cookies.get(NAME_COOKIE, "")
    return ZoneInfo(name) if name in _known_zones() else timezone(offset(cookies))


def name_for(wall_time: datetime, name: str, told: timedelta | None) -> str:
    """The zone in which a browser means this time, given the offset that it has for that day.

    That is the zone which it names, unless our rules for it are missing or give another offset.
    """
    if name in _known_zones():
        # The two folds differ only in the hour that a change of the clocks skips or repeats.
        ours = {ZoneInfo(name).utcoffset(wall_time.replace(fold=fold)) for fold in (0, 1)}
        if told is None or told in ours:
            return name
    return str(timezone(told or timedelta()))


def named(name: str) -> tzinfo:
    """The zone for a name from `name_for`, such as "Europe/Paris" or "UTC+05:30"."""
    if name.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(name, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(name)
