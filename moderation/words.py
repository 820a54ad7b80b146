"""Finds a refused word in a name, even if disguised, but not inside a longer, spaced word."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import regex

from tables.rules.parsing import NAME_LENGTH
from tables.rules.values import Refused

# Each Latin letter with the digits, signs, and Cyrillic and Greek letters that pass for it.
LOOK_ALIKES = (
    *("a4@аα", "b8вьβ", "c¢сϲ", "dԁ", "e3€еε", "g9ɡ", "hнһη", "i1!|іι", "jј", "kкκ", "l1!|ӏ"),
    *("mмμ", "nпν", "o0оο", "pрρ", "s5$ѕ", "t7+тτ", "uυ", "vν", "wω", "xхχ", "yуγυ", "z2ζ"),
)

# Only accents and invisible characters. Other combining marks are vowels in many scripts.
_ACCENT_OR_INVISIBLE = regex.compile(
    r"[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    r"\p{Default_Ignorable_Code_Point}]"
)
# Finds the base letter in the Unicode name of a stroked, boxed, dotless or small capital letter.
_STYLED = regex.compile(r"(?:LATIN|REGIONAL) .*?\b([A-Z])(?: WITH .*)?$")
_LETTER = r"\p{L}\p{M}"
# Scripts that put no spaces between words, so that one may begin or end at any letter.
_UNSPACED = "".join(
    rf"\p{{scx={script}}}"
    for script in ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan")
)
_BY_UNSPACED = rf"(?:(?<=[{_UNSPACED}])|(?=[{_UNSPACED}]))(?!\p{{M}})"
_CAMEL_CASE = r"(?-i:(?<=\p{Ll})(?=\p{Lu}))"
_CAPITAL_I_FOR_L = r"(?-i:(?<=\p{L})I(?=\p{Ll})|(?<=\p{Ll}I*)I)"
# "Ana L." is how people tell two Anas apart, and no attempt at spacing a word out.
_NAME_AND_INITIAL = regex.compile(r"\p{Lu}\p{Ll}+ \p{Lu}")


def read_word(typed: str) -> str:
    """A word or phrase as the list keeps it: only its letters and digits, in lower case."""
    word = regex.sub(rf"[^{_LETTER}\p{{N}}]", "", _plain(typed).casefold())
    if not regex.search(r"\p{L}", word):
        raise Refused(f"“{typed}” has no letters in it.")
    if len(unicodedata.normalize("NFC", word)) > NAME_LENGTH:
        raise Refused(f"“{typed}” is longer than a name can be.")
    return word


def holds_any(name: str, words: Iterable[str]) -> bool:
    plain = _plain(name)
    # For speed, skip the words that cannot be spelt from the name's letters and their look-alikes.
    letters = set("".join(map(_with_look_alikes, plain.casefold().replace("i", "il"))))
    return any(
        regex.search(r"\p{L}", found[0]) and not _NAME_AND_INITIAL.fullmatch(found[0])
        for word in words
        if letters.issuperset(word)
        for found in _pattern_for(word).finditer(plain, overlapped=True)
    )


def _plain(text: str) -> str:
    """Strips accents, widths and typefaces. Keeps case, which can show where a word starts."""
    bare = _ACCENT_OR_INVISIBLE.sub("", unicodedata.normalize("NFKD", text))
    return "".join(map(_base_letter, bare))


def _base_letter(character: str) -> str:
    if not character.isascii() and (letter := _STYLED.search(unicodedata.name(character, ""))):
        if len(character.casefold()) > 1:
            return character.casefold()
        return letter[1] if character.isupper() else letter[1].lower()
    return character


def _with_look_alikes(letter: str) -> str:
    return letter + "".join(group for group in LOOK_ALIKES if letter in group)


@lru_cache(maxsize=1024)
def _pattern_for(word: str) -> regex.Pattern[str]:
    """Matches the whole word, allowing look-alikes, separators and stretched letters."""
    pattern = ""
    for letter, run in groupby(word):
        alike, count = regex.escape(_with_look_alikes(letter)), len(list(run))
        one = f"(?:[{alike}]|{_CAPITAL_I_FOR_L})" if letter == "l" else f"[{alike}]"
        gap = rf"[^{_LETTER}\p{{N}}{alike}]*+"
        # Doubling a letter often makes another word, so a stretched letter needs three or more.
        pattern += f"{gap if pattern else ''}(?:{gap.join([one] * count)}|{one}{{3,}})"
    edge = f"{_CAMEL_CASE}|{_BY_UNSPACED}"
    alone = f"(?:(?<![{_LETTER}])|{edge}){pattern}(?:(?![{_LETTER}])|{edge})"
    return regex.compile(alone, regex.IGNORECASE)
