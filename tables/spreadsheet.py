"""A CSV file to download, in which text stays text when a spreadsheet opens it."""

import calendar
import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from pathlib import Path

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Cell = str | int | float | None

# Without it Excel reads the file in the machine's own code page.
BOM = "\ufeff"
# Where the list separator is not a comma, each such piece of a cell becomes a cell of its own.
PIECE = re.compile(r"[^;\t\r\n]+")
# A word followed by a number, which may be a sum of money.
WORD_AND_NUMBER = re.compile(r"[^\W\d]+\W*\d[\W\d]*")
TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "vero", "falso"}
_WORD = re.compile(r"[^\W\d]+")
# Before a number these are money, as in "R 50" and "kr5".
_CURRENCIES = {"r", "kr", "zł", "kč", "ft", "fr", "chf", "rp", "rs", "rm"}


def download(filename: str, rows: Iterable[Iterable[Cell]]) -> HttpResponse:
    """Numbers stay numbers, and None is an empty cell."""
    response = HttpResponse(BOM, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    csv.writer(response).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return response


def as_text(text: str) -> str:
    """`text`, with an apostrophe before whatever a spreadsheet would run or convert."""
    return PIECE.sub(lambda piece: piece[0] if _is_plain(piece[0]) else f"'{piece[0]}", text)


def _is_plain(text: str) -> bool:
    # Full-width signs and digits are read as their ASCII forms.
    text = unicodedata.normalize("NFKC", text).casefold().rstrip()
    if not text or text in TRUTHS or _is_money(text) or _is_date(text):
        return False
    # Formulas, numbers, sums of money and errors begin with anything but a letter or an emoji.
    return text[0].isalpha() or unicodedata.category(text[0]) == "So"


def _is_money(text: str) -> bool:
    return bool(WORD_AND_NUMBER.fullmatch(text)) and _WORD.findall(text)[0] in _CURRENCIES


def _is_date(text: str) -> bool:
    """As in "May 5" or "Mon Sept. 2 2024". No date has brackets, so "Jan (2)" is a name."""
    numbered = "(" not in text and any(map(str.isdecimal, text))
    return numbered and not _months().isdisjoint(_WORD.findall(text))


@cache
def _months() -> frozenset[str]:
    """The names of the months and their short forms, in every language that Django has."""
    english = [*calendar.month_name[1:], *map(str.lower, calendar.month_abbr[1:])]
    names = {*english, "sept"}
    for catalogue in Path(str(files("django.conf"))).glob("locale/*/LC_MESSAGES/django.mo"):
        with catalogue.open("rb") as source:
            names.update(map(GNUTranslations(source).gettext, english))
    return frozenset(name.casefold().rstrip(".") for name in names)
