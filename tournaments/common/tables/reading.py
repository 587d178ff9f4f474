"""From a file or pasted text to its sheets."""

import re

from engine.messages.refusals import Refusal
from engine.notation.decoding import decode
from tournaments.common.tables.cells import Book, Sheet
from tournaments.common.tables.delimited import read_text
from tournaments.common.tables.limits import MAX_FILE_BYTES, unreadable

_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)
_STRAY_ZEROS = 3
"""With more zero bytes than this, a file is not text."""


def is_workbook(source: bytes | str) -> bool:
    return isinstance(source, bytes) and source.startswith(b"PK\x03\x04")


def read_book(source: bytes | str) -> Book:
    """CSV, plain text or XLSX, told apart by what is in it. Declines what it cannot read."""
    if len(source) > MAX_FILE_BYTES:
        raise unreadable("file_too_large")
    if isinstance(source, bytes) and is_workbook(source):
        from tournaments.common.tables.workbook import read_workbook  # openpyxl is slow to import.

        sheets, assumed = read_workbook(source), None
    else:
        text, assumed = text_of(source)
        sheets = [Sheet("", read_text(text))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise unreadable("empty")
    return Book(sheets, assumed)


def text_of(source: bytes | str) -> tuple[str, str | None]:
    """The text, and the name of the code page if one was assumed."""
    if len(source) > MAX_FILE_BYTES:
        raise unreadable("file_too_large")
    if isinstance(source, bytes) and source.startswith(_OTHER_FORMATS):
        raise unreadable("other_format")
    try:
        text, assumed = decode(source)
    except Refusal:
        raise unreadable("bad_encoding") from None
    text = text.rstrip("\0\x1a").lstrip("\ufeff")
    if text.count("\0") > _STRAY_ZEROS or _MARKUP.match(text):
        raise unreadable("other_format")
    return text, assumed
