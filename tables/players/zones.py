"""A browser's time zone. Scripts keep its name and its present offset from UTC in cookies."""

import re
from collections.abc import Mapping
from datetime import timedelta, timezone, tzinfo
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
