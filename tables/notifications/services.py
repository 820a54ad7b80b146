"""The browsers' own push services, which are the only hosts that the site ever posts to."""

import re

LONGEST_ENDPOINT = 2000

_SUBDOMAIN = r"(?:[a-z0-9-]+\.)+"
_HOSTS = {
    "google": r"fcm\.googleapis\.com",
    "apple": rf"{_SUBDOMAIN}push\.apple\.com",
    "mozilla": rf"{_SUBDOMAIN}push\.services\.mozilla\.com",
    "microsoft": rf"{_SUBDOMAIN}notify\.windows\.com",
}
# The whole address is matched, because URL parsers disagree about where an odd one's host ends.
_ENDPOINTS = {
    service: re.compile(rf"https://{host}(?::443)?/[!-~]*") for service, host in _HOSTS.items()
}


def service_of(endpoint: str) -> str | None:
    if len(endpoint) > LONGEST_ENDPOINT:
        return None
    return next((name for name, known in _ENDPOINTS.items() if known.fullmatch(endpoint)), None)
