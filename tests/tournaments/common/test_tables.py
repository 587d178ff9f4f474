import datetime

import pytest

from replays.errors import Declined
from tests.spreadsheets import by_hand, workbook
from tournaments.common.tables import limits
from tournaments.common.tables.cells import letter
from tournaments.common.tables.choosing import Layout, chosen_layout
from tournaments.common.tables.reading import read_book


def obstacle(content):
    with pytest.raises(Declined) as refusal:
        read_book(content)
    return refusal.value.code


def test_a_workbook_tells_its_kinds_of_cell_apart():
    row = ["An", 0.1 + 0.2, datetime.date(2023, 3, 4), "#N/A", "=A1", True]
    [sheet] = read_book(workbook([row, ["x"]], merged=["A2:C2"], hidden=[2])).sheets
    assert sheet.rows[0].cells == (
        *[("An", "text"), ("0.3", "number"), ("2023-03-04", "date")],
        *[("#N/A", "error"), ("=A1", "formula"), ("1", "number")],
    )
    assert [row.hidden for row in sheet.rows] == [False, True]
    assert sheet.merged == ((range(2, 3), range(3)),)


def test_a_decimal_comma_does_not_cut_a_cell():
    [sheet] = read_book(b"An;Chi\n1,5;-1,5\n2,5;-2,5").sheets
    assert sheet.rows[1].filled == {0: "1,5", 1: "-1,5"}


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [letter(column) for column in (0, 25, 26, 499)] == ["A", "Z", "AA", "SF"]


def test_another_sheet_or_header_forgets_the_choices_under_it():
    sent = {"sheet": "0", "shown-sheet": "0", "header": "1", "shown-header": "1", "column-2": "x"}
    assert chosen_layout(sent) == Layout(0, 1, {2: "x"})
    assert chosen_layout(sent | {"header": "0"}) == Layout(0, 0)
    assert chosen_layout(sent | {"sheet": "1"}) == Layout(1)


def test_a_workbook_that_unpacks_large_is_refused():
    assert obstacle(by_hand(" " * limits.MAX_UNPACKED_MB * 2**20)) == "unpacks_too_large"


@pytest.mark.parametrize(
    "content",
    [
        lambda: by_hand('<row><c r="XFD1"><v>1</v></c></row>' * 1000),
        lambda: by_hand(" " * 2**20, sheets=1000),
    ],
    ids=["far right", "one part for many sheets"],
)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(content):
    assert obstacle(content()) in ("unpacks_too_large", "too_many_columns")


def test_a_workbook_may_not_define_entities():
    assert obstacle(by_hand("", prologue='<!DOCTYPE a [<!ENTITY b "c">]>')) == "damaged_workbook"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"\n,,\n", "empty"),
        (lambda: b"x" * (limits.MAX_FILE_BYTES + 1), "file_too_large"),
        (lambda: b"An\n" + b"x" * 200_000, "cell_too_long"),
        (lambda: b"\xd0\xcf\x11\xe0 old Excel", "other_format"),
        (lambda: b"<html><table>", "other_format"),
        (lambda: workbook([["An"]])[:-200], "damaged_workbook"),
        (lambda: "Bình\nDũng\n".encode() + b"\x81", "bad_encoding"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(content, code):
    assert obstacle(content()) == code
