"""Table codes: made to be read aloud, and read however they are typed."""

import unicodedata
from random import Random
from urllib.parse import unquote

import regex

from tables.rules.values import Refused

# Leaves out 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G (for 6) and U V.
ALPHABET = "34679ACDEFHJKMNPRTWXY"
LENGTH = 6
LONGEST_LINK = 2000

_IN_A_LINK = regex.compile(r"/T/([^/?#\s]+)")
_SEPARATORS = regex.compile(r"[\s\p{P}\p{Dash}\p{Cf}]")


def new_code(random: Random) -> str:
    return "".join(random.choices(ALPHABET, k=LENGTH))


def read_code(typed: str) -> str:
    """Extracts the code from typed or pasted text, without checking that a table has it."""
    text = unicodedata.normalize("NFKC", typed[:LONGEST_LINK]).upper()
    link = _IN_A_LINK.search(text)
    code = without_gaps(unquote(link[1]) if link else text)
    if len(code) != LENGTH or not (code.isascii() and code.isalnum()):
        raise Refused(f"A table code is {LENGTH} letters and digits, like K7M 4XP.")
    return code


def without_gaps(text: str) -> str:
    """Drops the spaces and punctuation that come with typing or pasting."""
    return _SEPARATORS.sub("", text)


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
