"""Reads the cells of an XLSX file."""

import datetime
import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from replays.errors import Declined
from tournaments.common.tables.cells import EMPTY, Cell, Kind, Merged, Row, Sheet, within_limits
from tournaments.common.tables.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_SHEETS,
    MAX_UNPACKED_MB,
    unreadable,
)

_MAX_UNPACKED = MAX_UNPACKED_MB * 2**20
_MAX_STYLE_TAGS = 150_000
"""Styles tell a date from a number, and are slow to load."""
_LONGEST_CELL = 1000


class _LimitedFile(io.BytesIO):
    """Limits the bytes read, since any number of sheets can point at one large part."""

    room = 3 * _MAX_UNPACKED

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.room -= len(data)
        if self.room < 0:
            raise unreadable("unpacks_too_large")
        return data


class _Parser(WorkSheetParser):
    """openpyxl's own: its sheets either hide what is hidden and merged, or fill every gap."""

    def parse_cell(self, element: Any) -> Any:
        cell, formula = super().parse_cell(element), element.findtext(FORMULA_TAG)
        if cell["value"] is None and formula is not None and element.get("t") != "str":
            return cell | {"value": f"={formula}", "data_type": "f"}
        return cell


def read_workbook(content: bytes) -> list[Sheet]:
    sheets, cells = [], 0
    try:
        book = load_workbook(_unpacked(content), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            sheets.append(_sheet(book, sheet))
            cells += sum(len(row.cells) for row in sheets[-1].rows)
            if cells > MAX_CELLS or len(sheets) > MAX_SHEETS:
                raise unreadable("unpacks_too_large")
    except Declined:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise unreadable("damaged_workbook") from None
    return sheets


def _unpacked(content: bytes) -> _LimitedFile:
    """An uncompressed copy within the size limit."""
    file = _LimitedFile()
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(file, "w") as copy:
        if "xl/workbook.xml" not in archive.namelist():
            raise unreadable("other_format")
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise unreadable("unpacks_too_large")
        for part in archive.infolist():
            # A part may lie about its size, and zipfile stops at that size only for these methods.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise unreadable("damaged_workbook")
            data = archive.open(part).read(part.file_size)
            if part.filename == "xl/styles.xml" and data.count(b"<") > _MAX_STYLE_TAGS:
                raise unreadable("unpacks_too_large")
            copy.writestr(part.filename, data)
    return file


def _sheet(book: Any, sheet: Any) -> Sheet:
    with sheet._get_source() as source:
        dates = {"epoch": book.epoch, "date_formats": book._date_formats}
        parser: Any = _Parser(source, sheet._shared_strings, data_only=True, **dates)
        rows = within_limits(_rows(parser))
    merged = tuple(
        Merged(range(each.min_row, each.max_row + 1), range(each.min_col - 1, each.max_col))
        for each in (parser.merged_cells.mergeCell if parser.merged_cells else ())
    )
    return Sheet(sheet.title, rows, merged, sheet.sheet_state != "visible")


def _rows(parser: Any) -> Iterator[Row]:
    for line, found in parser.parse():
        cells = {each["column"] - 1: cell for each in found if (cell := _cell(each)).text}
        if cells and max(cells) >= MAX_COLUMNS:
            raise unreadable("too_many_columns", line)
        if cells:
            hidden = parser.row_dimensions.get(str(line), {}).get("hidden") in ("1", "true")
            yield Row(line, tuple(cells.get(n, EMPTY) for n in range(max(cells) + 1)), hidden)


def _cell(found: dict[str, Any]) -> Cell:
    value = found["value"]
    if value is None:
        return EMPTY
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), Kind.DATE)
    if isinstance(value, int | float):
        return Cell(f"{value:.15g}", Kind.NUMBER)  # A spreadsheet shows 15 digits too.
    kind = {"e": Kind.ERROR, "f": Kind.FORMULA}.get(found["data_type"], Kind.TEXT)
    return Cell(unescape(value[:_LONGEST_CELL]).encode(errors="replace").decode().strip(), kind)
