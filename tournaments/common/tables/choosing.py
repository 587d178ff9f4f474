"""What a person chooses about a table: its sheet, its header row and what each column is."""

import base64
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from engine.spelling import folded
from replays.errors import Declined
from tournaments.common.tables.cells import Book, Sheet, letter

_SALT = "table"
_SHOWN_ROWS = 8
_HEADER_ROWS = 30


class Layout(NamedTuple):
    """None leaves a choice to the guess."""

    sheet: int | None = None
    """Its place in `Book.sheets`, from 0."""
    header: int | None = None
    """The header's line, or 0 for a table with none."""
    columns: Mapping[int, str] | None = None
    """What each column is, by its place from 0. The rest are not used."""


def chosen_layout(data: Mapping[str, Any]) -> Layout:
    """What `common/table.html` sent. What was chosen under another sheet or header is forgotten."""

    def number(field: str) -> int | None:
        return int(data[field]) if re.fullmatch("[0-9]{1,9}", data.get(field, "")) else None

    sheet, header = number("sheet"), number("header")
    if sheet != number("shown-sheet"):
        return Layout(sheet)
    if header is None or header != number("shown-header"):
        return Layout(sheet, header)
    fields = (re.fullmatch("column-([0-9]{1,3})", field) for field in data)
    return Layout(sheet, header, {int(f[1]): data[f[0]] for f in fields if f and data[f[0]]})


def sheet_of(book: Book, index: int) -> Sheet:
    if not 0 <= index < len(book.sheets):
        names = ", ".join(f"“{sheet.name}”" for sheet in book.sheets)
        raise Declined("no_such_sheet", _("There is no such sheet. The file has %s.") % names)
    return book.sheets[index]


def sheet_named(book: Book, name: str) -> int:
    """Its place, or else one that `sheet_of` declines."""
    names = [folded(sheet.name) for sheet in book.sheets]
    return names.index(folded(name)) if folded(name) in names else -1


def shown_table(
    book: Book, layout: Layout, roles: Mapping[str, Any], marked: Collection[int] = ()
) -> dict[str, Any]:
    """The `table` of `common/table.html`. `roles` names what a column may be.

    The first of the `marked` lines are shown wherever they are.
    """
    sheet, header = sheet_of(book, layout.sheet or 0), layout.header or 0
    columns, chosen = sheet.columns, layout.columns or {}
    above = [row for row in sheet.rows if row.line <= header][-_SHOWN_ROWS:]
    rows = above + [row for row in sheet.rows if row.line > header][:_SHOWN_ROWS]
    shown = {row.line for row in rows} | set(sorted(marked)[:_SHOWN_ROWS])
    rows = [row for row in sheet.rows if row.line in shown]
    top = next((row for row in rows if row.line >= header), rows[0])
    return {
        "marked": marked,
        "book": book,
        "sheet": layout.sheet or 0,
        "header": header,
        "headers": [
            (row.line, ", ".join(row.filled.values())[:40])
            for index, row in enumerate(sheet.rows)
            if index < _HEADER_ROWS or row.line == header
        ],
        "roles": roles,
        "columns": [(n, letter(n), top.cell(n).text, chosen.get(n, "")) for n in columns],
        "rows": [(row, [(row.cell(n), n in chosen) for n in columns]) for row in rows],
        "more": sum(row.line > rows[-1].line for row in sheet.rows),
    }


def packed(source: bytes | str) -> str:
    """Carries a file or pasted text from page to page, so that nothing is stored in between."""
    content = source if isinstance(source, bytes) else source.encode()
    value = [isinstance(source, bytes), base64.b64encode(content).decode()]
    return signing.dumps(value, salt=_SALT, compress=True)


def unpacked(text: str) -> bytes | str:
    try:
        is_file, content = signing.loads(text, salt=_SALT)
    except signing.BadSignature:
        raise Declined("damaged", _("The preview was damaged. Please start again.")) from None
    return base64.b64decode(content) if is_file else base64.b64decode(content).decode()
