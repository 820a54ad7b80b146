"""Reading what a moderator types into a search box."""

import re
import unicodedata

from django.db.models import Q

from tables.rules.codes import read_code
from tables.rules.values import Refused


def code_in(typed: str) -> str | None:
    try:
        return read_code(typed)
    except Refused:
        return None


def containing(field: str, typed: str) -> Q:
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    # SQLite's LIKE is the quicker, but it ignores case only in ASCII.
    if text.isascii():
        return Q(**{f"{field}__icontains": text})
    return Q(**{f"{field}__iregex": re.escape(text)})
