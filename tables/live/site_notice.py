"""The notice that moderators have posted for every page, as this process last read it.

Pages and heartbeats take it from memory, so that it costs them no query.
"""

from django.conf import settings
from django.utils.module_loading import import_string

from tables.live.database import in_database
from tables.rules.values import Value


class Notice(Value, frozen=True):
    text: str
    # As a timestamp. It tells this notice from an earlier one in the same words.
    until: float


_notice: Notice | None = None


def current() -> Notice | None:
    return _notice


async def refresh() -> None:
    global _notice
    _notice = await in_database(import_string(settings.NOTICE_FINDER))
