"""A CSV file to download, in which text stays text when a spreadsheet opens it."""

import csv
import re
import unicodedata
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Cell = str | int | float | None

# Without it Excel reads the file in the machine's own code page.
BOM = "\ufeff"
# Where the list separator is not a comma, each such piece of a cell becomes a cell of its own.
PIECE = re.compile(r"[^;\t\r\n]+")
# "May 5", "Sept-2", and the same in other languages; also "R 50" and "kr5", which are money.
WORD_AND_NUMBER = re.compile(r"[^\W\d]+\W*\d[\W\d]*")
TRUTHS = {"true", "false"}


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
    if not text or text in TRUTHS or WORD_AND_NUMBER.fullmatch(text):
        return False
    # Formulas, numbers, sums of money and errors begin with anything but a letter or an emoji.
    return text[0].isalpha() or unicodedata.category(text[0]) == "So"
