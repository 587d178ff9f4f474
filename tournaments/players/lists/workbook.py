"""Reads the text in the cells of an XLSX file."""

import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from tournaments.players.lists.headers import find_header
from tournaments.players.lists.limits import MAX_UNPACKED_MB, Obstacle, Unreadable
from tournaments.players.lists.records import Record, gather

_MAX_UNPACKED = MAX_UNPACKED_MB * 1024 * 1024
_MAX_SHEET_ROWS = 2**20
_MAX_SHEET_CELLS = 10_000_000
"""Empty rows and cells count towards these, since openpyxl fills in every gap."""
_SEARCHED_SHEETS = 10
_LONGEST_CELL = 1000


class _LimitedFile(io.BytesIO):
    """Limits the bytes read, since any number of sheets can point at one large part."""

    room = 3 * _MAX_UNPACKED

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.room -= len(data)
        if self.room < 0:
            raise Unreadable(Obstacle.UNPACKS_TOO_LARGE)
        return data


def read_workbook(content: bytes) -> tuple[list[Record], str | None]:
    """The first sheet with a header, or else with any text; and its name, if there are several."""
    from openpyxl import load_workbook

    try:
        book = load_workbook(_unpacked(content), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        first: tuple[list[Record], str | None] = [], None
        for sheet in sheets[:_SEARCHED_SHEETS]:
            found = gather(_rows(sheet)), sheet.title if len(sheets) > 1 else None
            if find_header(found[0]):
                return found
            first = first if first[0] else found
    except Unreadable:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise Unreadable(Obstacle.DAMAGED_WORKBOOK) from None
    return first


def _unpacked(content: bytes) -> _LimitedFile:
    """An uncompressed copy within the size limit, without the styles, which are slow to load."""
    file = _LimitedFile()
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(file, "w") as copy:
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable(Obstacle.OTHER_FORMAT)
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise Unreadable(Obstacle.UNPACKS_TOO_LARGE)
        for part in archive.infolist():
            # A part may lie about its size, and zipfile stops at that size only for these methods.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Unreadable(Obstacle.DAMAGED_WORKBOOK)
            if part.filename != "xl/styles.xml":
                copy.writestr(part.filename, archive.open(part).read(part.file_size))
    return file


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state the wrong size, which would cut the list short.
    cells = 0
    for line, row in enumerate(sheet.values, 1):
        cells += len(row)
        if line > _MAX_SHEET_ROWS or cells > _MAX_SHEET_CELLS:
            raise Unreadable(Obstacle.UNPACKS_TOO_LARGE)
        if row.count(None) < len(row):
            yield line, ["" if value is None else _text(value) for value in row]


def _text(value: object) -> str:
    # A tick box becomes 1 or 0, since “True” could be taken for a name.
    from openpyxl.utils.escape import unescape

    return unescape(str(int(value) if isinstance(value, bool) else value)[:_LONGEST_CELL])
