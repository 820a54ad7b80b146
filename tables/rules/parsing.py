"""Names and numbers, read as people type them."""

import unicodedata
from functools import lru_cache

import regex

from tables.rules.look_alikes import skeleton
from tables.rules.values import Refused, Translatable

NAME_LENGTH = 20
# Twenty of the longest emoji, which are ten code points each.
NAME_CODE_POINTS = 200

_CHARACTER = regex.compile(r"\X")
_INVISIBLE = r"\p{Cc}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc"
# Joiners, variation selectors and flag tags are invisible, but emoji and some scripts need them.
_JOINERS = r"\u200c\u200d\p{Variation_Selector}\U000e0020-\U000e007f"
_JOINER = regex.compile(rf"[{_JOINERS}]")
_HIDDEN = regex.compile(rf"(?![{_JOINERS}])[{_INVISIBLE}]")
_VISIBLE = regex.compile(rf"[^{_INVISIBLE}\p{{M}}\s]")
_STACKED = regex.compile(rf"(?:[\p{{Mn}}\p{{Me}}][{_JOINERS}]*+){{5}}")
# "20.0" is twenty, but "1.000" and "2,0" mean different things in different countries.
# "1,000" is how the site itself prints a thousand, and "1.000.000" can only be a million.
_GROUPED = r"(?!0)\d{1,3}(?:(?:[,'’\p{Zs}]\d{3}){1,2}|(?:\.\d{3}){2})"
_WHOLE_NUMBER = regex.compile(rf"[-+]?(\d{{1,9}}|{_GROUPED})(?:\.0{{0,2}})?")


def characters(text: str) -> list[str]:
    """Splits text into graphemes: a letter with its accents is one, and so is any emoji."""
    return _CHARACTER.findall(text)


def read_name(typed: str, longest: int = NAME_LENGTH) -> str:
    name = " ".join(typed.split())
    if len(name) > NAME_CODE_POINTS or len(characters(name)) > longest:
        raise Refused("A name can be {count} characters at most.", count=longest)
    if not _VISIBLE.search(name):
        raise Refused("Type a name that the others can see.")
    if _HIDDEN.search(name):
        raise Refused("A name cannot hold invisible characters.")
    name = unicodedata.normalize("NFC", name)
    if _STACKED.search(name):
        raise Refused("That name has too many accents on one letter.")
    return name


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, width or characters that do not show."""
    return plain_name(one) == plain_name(other)


def plain_name(name: str) -> str:
    return _JOINER.sub("", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def appearances(name: str) -> frozenset[tuple[str, str]]:
    """Two names share one of these if they are the same name, or if they only look the same."""
    return frozenset({("spelt", plain_name(name)), ("seen", skeleton(_JOINER.sub("", name)))})


def read_number(typed: int | str, allowed: range, what: str) -> int:
    # NFKC would read "2²" as 22, so only these forms of a character are converted.
    text = str(typed).strip().translate(str.maketrans("＋－−．，０", "+--.,0"))
    whole = _WHOLE_NUMBER.fullmatch(text)
    digits = regex.sub(r"\D", "", whole[1]) if whole else ""
    sign = -1 if text.startswith("-") else 1
    if not digits.isdecimal() or sign * int(digits) not in allowed:
        # Translators: {what} names a field, such as "The ante".
        message = Translatable("{what} must be a whole number from {first} to {last}.")
        if allowed.step > 1:
            message = Translatable(
                "{what} must be a whole number from {first} to {last}, in steps of {step}."
            )
        raise Refused(message, what=what, first=allowed[0], last=allowed[-1], step=allowed.step)
    return sign * int(digits)
