"""Characters that look the same, by Unicode's list of confusables (UTS 39)."""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

# The list wraps right-to-left characters in this mark.
_LEFT_TO_RIGHT = "\u200e"


def skeleton(text: str) -> str:
    """The same for all texts that look the same. It is for comparing, and not for showing."""
    return unicodedata.normalize("NFKD", text).translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """Maps each character to the first of those that it looks like, so to ASCII where it can."""
    prototypes: dict[int, str] = {}
    for character, others in confusables_data.items():
        alike = [it.strip(_LEFT_TO_RIGHT) for it in (character, *(other["c"] for other in others))]
        first = min(alike)
        for code in (ord(it) for it in alike if len(it) == 1):
            prototypes[code] = min(prototypes.get(code, first), first)
    return prototypes
