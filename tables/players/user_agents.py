"""A short label for a device, from its User-Agent. The header itself is never stored."""

import re

from django.http import HttpRequest
from ua_parser import parse_os, parse_user_agent

from tables.language import naming

# Real headers are under half as long, and parsing takes longer for every character.
_LONGEST_HEADER = 512
_LONGEST_WORD = 22
# Maps the parser's OS names to the ones that players know.
_SYSTEMS = {"Mac OS X": "Mac", "Chrome OS": "Chromebook"}
_ICONS = {"iPhone": "mobile", "Android": "mobile", "iPad": "tablet"}


def label(request: HttpRequest) -> str:
    """Such as "iPhone · Safari"."""
    header = request.headers.get("User-Agent", "")[:_LONGEST_HEADER]
    words = filter(None, (_system(header), _browser(header)))
    return " · ".join(word[:_LONGEST_WORD] for word in words) or str(naming.UNKNOWN_BROWSER)


def icon(label: str) -> str:
    return _ICONS.get(label.partition(" ")[0], "laptop")


def _system(header: str) -> str:
    family = found.family if (found := parse_os(header)) else ""
    if family == "iOS":
        return "iPad" if "iPad" in header else "iPhone"
    return _SYSTEMS.get(family, family)


def _browser(header: str) -> str:
    family = found.family if (found := parse_user_agent(header)) else ""
    # The parser takes any web view on a Mac for Apple Mail.
    if "WebView" in family or family == "Apple Mail":
        return naming.IN_AN_APP
    return re.sub("Mobile | Mobile| iOS|Headless", "", family)
