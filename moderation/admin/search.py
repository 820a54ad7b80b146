"""Reading what a moderator types into a search box."""

import re
import unicodedata
from functools import reduce
from operator import or_

from django.db.models import Q

from tables.rules.codes import read_code
from tables.rules.values import Refused


def code_in(typed: str) -> str | None:
    try:
        return read_code(typed)
    except Refused:
        return None


def containing(typed: str, *fields: str) -> Q:
    """Rows that have the whole phrase in any of these fields, in any case."""
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    # SQLite's LIKE is the quicker, but it ignores case only in ASCII.
    lookup, value = ("icontains", text) if text.isascii() else ("iregex", re.escape(text))
    return reduce(or_, (Q((f"{field}__{lookup}", value)) for field in fields))
