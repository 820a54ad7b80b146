"""Text stays text in a spreadsheet, and numbers and dates stay what they are."""

import csv
import io
from datetime import date, datetime, timedelta, timezone

import pytest
from openpyxl import load_workbook

from tables.spreadsheet import defused, download

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\uff1d1+1", "\uff0bA1", " =1", "\u200b=1", '"=1']
OTHER_TEXTS = [
    "007",
    "1/2",
    "May 5",
    "kr 5",
    "True",
    "#N/A",
    "1-4",
    "'quoted",
    "Zoë",
    "🎲",
    "Jo-Jo",
]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_is_marked_as_text(text):
    assert defused(text) == f"'{text}"


@pytest.mark.parametrize("text", [*OTHER_TEXTS, ""])
def test_other_text_is_left_for_a_program_to_read_as_it_is(text):
    assert defused(text) == text


@pytest.mark.parametrize("separator", ";\t\r\n")
def test_another_separator_starts_no_formula(separator):
    assert defused(f"Ana{separator}=1+1") == f"Ana{separator}'=1+1"


def test_a_csv_file_is_utf_8_with_a_bom_and_keeps_its_numbers():
    response = download("rounds", "csv", [['Zoë, "Z"', -10, 0.5, None, "-10"]])
    assert response["Content-Disposition"] == 'attachment; filename="rounds.csv"'
    assert response.content.startswith(b'\xef\xbb\xbf"Zo\xc3\xab')
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert rows == [['Zoë, "Z"', "-10", "0.5", "", "'-10"]]


def test_a_workbook_has_real_numbers_and_dates_and_every_name_as_text():
    names = [*FORMULAS, *OTHER_TEXTS, "{=1+1}", "https://elsewhere.test", "<r>&</r>"]
    evening = datetime(2026, 7, 4, 21, 30, tzinfo=timezone(timedelta(hours=-7)))
    response = download(
        "rounds", "xlsx", [names, [-10, 0.5, True, None, date(2026, 7, 4), evening]]
    )
    assert response["Content-Disposition"] == 'attachment; filename="rounds.xlsx"'
    texts, figures = load_workbook(io.BytesIO(response.content)).active.rows
    assert [(cell.value, cell.data_type) for cell in texts] == [(name, "s") for name in names]
    assert [cell.value for cell in figures[:4]] == [-10, 0.5, True, None]
    assert [str(cell.value) for cell in figures[4:6]] == [
        "2026-07-04 00:00:00",
        "2026-07-04 21:30:00",
    ]
