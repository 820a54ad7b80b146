"""Text stays text in a spreadsheet, and numbers stay numbers."""

import csv
import io

import pytest

from tables.spreadsheet import as_text, download

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\uff1d1+1", "\uff0bA1", " =1", "\u200b=1", '"=1']
LOOKALIKES = ["007", "1e5", "1/2", "\uff11\uff12", "$5", "(5)", ".5", "#N/A", "True", "May 5"]
# LibreOffice Calc 7.4 converted each of these, in one language or more.
DATES = ["Sept-2", "Sept. 2", "May 5, 2024", "Mon May 5 2024", "März 3", "août 3", "май 5", "mei 5"]
OTHERS = ["R50", "R$ 5", "kr. 5", "zł 5", "CHF 5", "Rp 5", "WAHR", "Vero"]


@pytest.mark.parametrize("text", [*FORMULAS, *LOOKALIKES, *DATES, *OTHERS, "'quoted"])
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Ana", "Ana (2) Bo", "Zoë", "李雷", "🎲", "May", "no quali", ""])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@pytest.mark.parametrize(
    "name", ["Player 1", "Sam (2)", "Sam 2", "Jan (2)", "Ann2", "Bot 3", "Mark 5", "Agent 007"]
)
def test_a_numbered_name_that_is_no_date_or_sum_of_money_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize("separator", ";\t\r\n")
def test_another_separator_starts_no_formula(separator):
    assert as_text(f"Ana{separator}=1+1") == f"Ana{separator}'=1+1"


def test_a_download_is_utf_8_with_a_bom_and_keeps_its_numbers():
    response = download("rounds.csv", [['Zoë, "Z"', -10, 0.5, None, "-10"]])
    assert response["Content-Disposition"] == 'attachment; filename="rounds.csv"'
    assert response.content.startswith(b'\xef\xbb\xbf"Zo\xc3\xab')
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert rows == [['Zoë, "Z"', "-10", "0.5", "", "'-10"]]
