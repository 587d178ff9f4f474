import csv
import io
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tournaments.common.csv_text import guarded, unguarded
from tournaments.common.spreadsheets import spreadsheet

RISKY = ["=1+1", "+x", "-x", "@x", "007", "1e5", "1/2", "TRUE", "#N/A", " =1+1"]
FIGURES = [
    ["Tên", "Ván", "Điểm", "Ngày", "-"],
    ["Dũng", -3, Decimal("-2.5"), date(2026, 2, 1), None],
]


def csv_rows(rows):
    content = spreadsheet(rows, title="t", kind="csv").content
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def sheet(rows, title="t"):
    return load_workbook(io.BytesIO(spreadsheet(rows, title=title, kind="xlsx").content)).active


@pytest.mark.parametrize("name", RISKY)
def test_a_name_that_looks_like_a_formula_or_a_number_stays_text(name):
    assert csv_rows([["Name"], [name]])[1] == [f"'{name}"]
    cell = sheet([["Name"], [name]])["A2"]
    assert (cell.value, cell.data_type) == (name, "s")


def test_a_formula_cannot_hide_behind_a_semicolon():
    assert csv_rows([["An;=1+1"]]) == [["An;'=1+1"]]


def test_numbers_and_dates_stay_what_they_are():
    assert csv_rows(FIGURES)[1] == ["Dũng", "-3", "-2.5", "2026-02-01", ""]
    assert [cell.value for cell in sheet(FIGURES)[2]] == [
        "Dũng",
        -3,
        -2.5,
        datetime(2026, 2, 1),
        None,
    ]


def test_a_round_amount_is_written_without_an_exponent():
    assert csv_rows([[Decimal("5E+4")]]) == [["50000"]]


def test_a_csv_file_tells_excel_that_it_is_utf8():
    assert spreadsheet(FIGURES, title="t", kind="csv").content.startswith("\ufeffTên,".encode())


def test_any_title_makes_a_sound_file_name_and_tab():
    title = 'Giải Tết: "A/B"\r\n[2026]?'
    response = spreadsheet(FIGURES, title=title, kind="xlsx")
    assert response["Content-Disposition"] == 'attachment; filename="giai-tet-ab-2026.xlsx"'
    assert sheet(FIGURES, title).title.split() == ["Giải", "Tết", "A", "B", "2026"]


def test_a_control_character_does_not_spoil_a_workbook():
    assert sheet([["a\x07b"]])["A1"].value == "a_x0007_b"


@settings(derandomize=True, max_examples=300)
@given(st.text("'=;-07ae \t", max_size=8))
def test_guarding_text_can_always_be_undone(text):
    assert unguarded(guarded(text)) == text
