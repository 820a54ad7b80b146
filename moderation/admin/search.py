"""Reading what a moderator types into a search box."""

import re
import unicodedata
from functools import reduce
from operator import or_

from django.db.models import Q

from tables.rules.codes import read_code
from tables.rules.values import Refused

LONGEST = 300


def code_in(typed: str) -> str | None:
    try:
        return read_code(typed)
    except Refused:
        return None


def containing(typed: str, *fields: str) -> Q:
    """Rows that have the whole phrase in any of these fields, in any case."""
    text = unicodedata.normalize("NFC", " ".join(typed.split()))[:LONGEST]
    # LIKE is faster, but is case-sensitive outside ASCII in SQLite and in PostgreSQL's C locale.
    lookup, value = ("icontains", text) if text.isascii() else ("regex", _in_any_case(text))
    return reduce(or_, (Q((f"{field}__{lookup}", value)) for field in fields))


def _in_any_case(text: str) -> str:
    cases = ({letter, letter.lower(), letter.upper()} for letter in text)
    return "".join(f"(?:{'|'.join(map(re.escape, sorted(ways)))})" for ways in cases)
