"""Rows to download: as a workbook for people, or as a CSV file for programs."""

import csv
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import cache
from io import BytesIO, StringIO
from typing import Literal, get_args

import regex
from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from xlsxwriter import Workbook

from tables.language import formats
from tables.language.current import in_english

Cell = str | int | float | date | None
Rows = Iterable[Sequence[Cell]]
Kind = Literal["csv", "xlsx"]

# Without it Excel reads a CSV file in the machine's own code page.
BOM = "\ufeff"
# Where the list separator is not a comma, each such piece of a cell becomes a cell of its own.
_PIECE = regex.compile(r"[^;\t\r\n]+")
_FORMULA = regex.compile(r'[\s\p{Cf}"]*[=+\-@]')
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Excel's built-in formats for a date, and a date with a time, which follow the reader's country.
_DATE_FORMATS = {date: 14, datetime: 22}
_DATE_WIDTH = 17


def addresses(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """ROUTE.csv and ROUTE.xlsx, named NAME-csv and NAME-xlsx. The view is told which `kind`."""
    return [
        path(f"{route}.{kind}", view, {"kind": kind}, f"{name}-{kind}") for kind in get_args(Kind)
    ]


def download(name: str, kind: Kind, rows: Rows) -> HttpResponse:
    """The first row is the header. None is an empty cell.

    `rows` must be a generator, so that its words are in English for CSV, which programs read.
    """
    if kind == "csv":
        with in_english():
            response = _as_csv(rows)
    else:
        response = _as_workbook(rows)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    return response


def defused(text: str) -> str:
    """`text`, with an apostrophe before whatever a spreadsheet would run as a formula."""

    def guarded(piece: regex.Match[str]) -> str:
        # Full-width signs are read as their ASCII forms.
        is_formula = _FORMULA.match(unicodedata.normalize("NFKC", piece[0]))
        return f"'{piece[0]}" if is_formula else piece[0]

    return _PIECE.sub(guarded, text)


def _as_csv(rows: Rows) -> HttpResponse:
    # Most texts come again in row after row.
    file, safe = StringIO(), cache(defused)
    csv.writer(file).writerows(
        [safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return HttpResponse(BOM + file.getvalue(), content_type="text/csv; charset=utf-8")


def _as_workbook(rows: Rows) -> HttpResponse:
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        styles = {kind: book.add_format({"num_format": n}) for kind, n in _DATE_FORMATS.items()}
        dated = set()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell)
                elif isinstance(cell, date):
                    sheet.write_datetime(number, column, cell, styles[type(cell)])
                    dated.add(column)
                else:
                    sheet.write(number, column, cell)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        if formats.is_right_to_left():
            sheet.right_to_left()
        sheet.autofit()
        # Autofit allows for a short date only, and one that does not fit shows as ####.
        for column in dated:
            sheet.set_column(column, column, _DATE_WIDTH)
    return HttpResponse(file.getvalue(), content_type=_WORKBOOK)
