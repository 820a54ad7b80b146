"""Text stays text in a spreadsheet, and numbers stay numbers."""

import csv
import io

import pytest

from tables.spreadsheet import as_text, download

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\uff1d1+1", "\uff0bA1", " =1", "\u200b=1", '"=1']
LOOKALIKES = ["007", "1e5", "1/2", "\uff11\uff12", "$5", "(5)", ".5", "#N/A", "True", "May 5"]


@pytest.mark.parametrize("text", [*FORMULAS, *LOOKALIKES, "'quoted"])
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Ana", "Ana (2) Bo", "Zoë", "李雷", "🎲", "May", "no quali", ""])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@pytest.mark.parametrize("separator", ";\t\r\n")
def test_another_separator_starts_no_formula(separator):
    assert as_text(f"Ana{separator}=1+1") == f"Ana{separator}'=1+1"


def test_a_download_is_utf_8_with_a_bom_and_keeps_its_numbers():
    response = download("rounds.csv", [['Zoë, "Z"', -10, 0.5, None, "-10"]])
    assert response["Content-Disposition"] == 'attachment; filename="rounds.csv"'
    assert response.content.startswith(b'\xef\xbb\xbf"Zo\xc3\xab')
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert rows == [['Zoë, "Z"', "-10", "0.5", "", "'-10"]]
