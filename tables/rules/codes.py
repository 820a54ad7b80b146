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

# Anything but a letter or a digit, and what a Japanese keyboard types for a dash.
_GAP = r"(?:[^\p{L}\p{N}]|\u30fc)"
_ANY = "A-Z0-9"


def new_code(random: Random) -> str:
    return "".join(random.choices(ALPHABET, k=LENGTH))


def read_code(typed: str) -> str:
    """Extracts a table's code, without checking that a table has it."""
    if code := find(typed, LENGTH, after="/t/"):
        return code
    raise Refused("A table code is {count} letters and digits, like K7M 4XP.", count=LENGTH)


def find(typed: str, length: int, alphabet: str = ALPHABET, after: str = "") -> str | None:
    """The one code in a text: alone, among other words, or in a link, where it comes `after` this.

    Case, spaces and punctuation are ignored. A code that stands alone or in a link may have
    characters that are not in ALPHABET, so that its typist is told that there is no such code.
    """
    text = plain(typed)
    if after and (link := regex.search(f"{after}([^/?#&]*)", text, regex.IGNORECASE)):
        # An app or a sentence may have added to its end.
        found = regex.match(f"{_GAP}*{_pattern(length, _ANY)}", link[1])
        return _compact(found[0]) if found else None
    if alphabet == ALPHABET and regex.fullmatch(_pattern(length, _ANY), alone := _compact(text)):
        return alone
    runs = regex.findall(_pattern(length, alphabet), text, overlapped=True)
    # One with small letters and no digit is more likely to be a word.
    ranks = {run: _likeness(run) for run in runs if run.isupper() or _has_digit(run)}
    top = max(ranks.values(), default=None)
    best = {_compact(run) for run, rank in ranks.items() if rank == top}
    return best.pop() if len(best) == 1 else None


def plain(typed: str) -> str:
    """With each digit and look-alike letter of another keyboard made ASCII."""
    return "".join(map(_in_ascii, unicodedata.normalize("NFKC", unquote(typed[:LONGEST_LINK]))))


def _in_ascii(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(int(character))
    if not (alike := skeleton(character.upper())).isascii():
        return character
    return alike.lower() if character.islower() else alike


def _pattern(length: int, alphabet: str) -> str:
    return f"(?i:(?<![{_ANY}])[{alphabet}](?:{_GAP}*+[{alphabet}]){{{length - 1}}}(?![{_ANY}]))"


def _likeness(run: str) -> tuple[bool, ...]:
    """How much it is like a code as the site shows one: whole or halved, in capitals, not words."""
    parts = regex.split(f"{_GAP}+", run)
    is_as_shown = len(parts) <= 2 and len(parts[0]) == len(parts[-1])
    is_spaced = " ".join(parts) == run
    return is_as_shown, run == run.upper(), is_spaced, all(map(_has_digit, parts))


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _compact(text: str) -> str:
    return regex.sub(_GAP, "", text).upper()


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"
