"""Tables that the site hands out as CSV or XLSX. Text stays text, and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, TypeAlias

from django.http import HttpResponse

from tournaments.common.csv_text import guarded
from tournaments.common.downloads import attachment

Kind: TypeAlias = Literal["csv", "xlsx"]
Cell: TypeAlias = str | int | Decimal | date | None

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""Characters that XML cannot hold, and text that looks like their XLSX escape, `_x0007_`."""
_NOT_IN_A_TAB = re.compile(r"[^\w ,.()-]+")
_LONGEST_TAB = 31
_WIDEST_COLUMN = 50


def spreadsheet(rows: Iterable[Sequence[Cell]], *, title: str, kind: Kind) -> HttpResponse:
    """A download of the rows, the first of which is the header."""
    if kind == "csv":
        return attachment(_csv(rows), title, "csv", "text/csv; charset=utf-8")
    return attachment(_xlsx(rows, title), title, "xlsx", _XLSX)


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    # Without the byte order mark, Excel reads the file in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return guarded(cell) if isinstance(cell, str) else cell


def _xlsx(rows: Iterable[Sequence[Cell]], title: str) -> bytes:
    # Loaded only here, as it adds 10 MB to each process.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _NOT_IN_A_TAB.sub(" ", title)[:_LONGEST_TAB].strip() or "Tiến Lên"
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                cell.value = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                # The format keeps it text when somebody edits the cell, too.
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
            if number == 1:
                cell.font = Font(bold=True)
            size = sheet.column_dimensions[get_column_letter(column)]
            size.width = min(max(size.width, len(str(value)) + 2), _WIDEST_COLUMN)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
