"""The notice that moderators have posted for every page, as this process last read it.

Pages and heartbeats take it from memory, so that it costs them no query.
"""

from django.conf import settings
from django.utils.module_loading import import_string

from tables.live.database import in_database

_text = ""


def current() -> str:
    return _text


async def refresh() -> None:
    global _text
    _text = await in_database(import_string(settings.NOTICE_FINDER))
