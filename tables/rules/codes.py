"""Codes: made to be read aloud, and read however they are typed or pasted."""

import unicodedata
from random import Random
from urllib.parse import unquote

import regex

from tables.rules.look_alikes import skeleton
from tables.rules.values import Refused

# Leaves out 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G (for 6) and U V.
ALPHABET = "34679ACDEFHJKMNPRTWXY"
LENGTH = 6
LONGEST_LINK = 2000

# The last is what a Japanese keyboard types for a dash.
_GAP = r"[\s\p{P}\p{Dash}\p{Cf}\u30fc]"
_ANY = "A-Z0-9"


def new_code(random: Random) -> str:
    return "".join(random.choices(ALPHABET, k=LENGTH))


def read_code(typed: str) -> str:
    """Extracts a table's code, without checking that a table has it."""
    if code := find(typed, LENGTH, after="/T/"):
        return code
    raise Refused(f"A table code is {LENGTH} letters and digits, like K7M 4XP.")


def find(typed: str, length: int, alphabet: str = ALPHABET, after: str = "") -> str | None:
    """The one code in a text: alone, among other words, or in a link, where it comes `after` this.

    Case, spaces and punctuation are ignored. A code that stands alone or in a link may have
    characters that are not in the alphabet, so that its typist is told that there is no such code.
    """
    text = plain(typed)
    if after and after in text:
        return at_the_start(text.partition(after)[2], length)
    if regex.fullmatch(f"[{_ANY}]{{{length}}}", alone := _without_gaps(text)):
        return alone
    # An unbroken code is taken first, since a note beside it may begin with the same letters.
    for gap in "", f"{_GAP}*":
        runs = regex.findall(_pattern(length, alphabet, gap), text, overlapped=True)
        # Without a digit, it is more likely to be a word.
        found = {_without_gaps(run) for run in runs if regex.search("[0-9]", run)}
        if found:
            return found.pop() if len(found) == 1 else None
    return None


def at_the_start(typed: str, length: int) -> str | None:
    """The code that a part of a link begins with. An app or a sentence may have added to it."""
    part = regex.split("[/?#&]", plain(typed))[0]
    found = regex.match(f"{_GAP}*{_pattern(length, _ANY, f'{_GAP}*')}", part)
    return _without_gaps(found[0]) if found else None


def plain(typed: str) -> str:
    """In capitals, with each digit and look-alike letter of another keyboard made ASCII."""
    text = unicodedata.normalize("NFKC", unquote(typed[:LONGEST_LINK])).upper()
    return "".join(map(_in_ascii, text))


def _in_ascii(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(int(character))
    return alike if (alike := skeleton(character)).isascii() else character


def _pattern(length: int, alphabet: str, gap: str) -> str:
    return f"(?<![{_ANY}])[{alphabet}](?:{gap}[{alphabet}]){{{length - 1}}}(?![{_ANY}])"


def _without_gaps(text: str) -> str:
    return regex.sub(_GAP, "", text)


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
