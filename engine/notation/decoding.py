"""Turns the bytes of a file into text, and text into numbered lines."""

import io
from collections.abc import Iterator
from typing import Final

from charset_normalizer import from_bytes

from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_FILE_BYTES, MAX_FILE_MB
from engine.notation.text import excerpt

_CODE_PAGES: Final = {"cp1258": "Windows-1258", "cp1252": "Windows-1252"}
# UTF-16 needs its byte order mark: without one, a short UTF-8 file can pass for it.
_ENCODINGS: Final = ["ascii", "utf_8", "utf_16", *_CODE_PAGES]


def decode(data: bytes | str) -> tuple[str, str | None]:
    """The text, and the name of the code page if one was assumed."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(Fault.FILE_TOO_LARGE, limit=MAX_FILE_MB).at(1)
    if isinstance(data, str):
        return data, None
    # Cards and names are not prose, so the tests for noise and for a language are relaxed.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, language_threshold=1.0)
    # They come best first, but valid Unicode is no guess.
    found = min(readings, key=lambda each: each.encoding in _CODE_PAGES, default=None)
    if found is None:
        raise Refusal(Fault.BAD_ENCODING).at(1)
    return str(found), _CODE_PAGES.get(found.encoding)


def rows(text: str) -> Iterator[tuple[int, str]]:
    """The lines, numbered as in an editor: a line ends at CR, LF or CRLF, and nowhere else."""
    # StringIO would take four bytes for each character of a large file.
    data = io.BytesIO(text.encode(errors="surrogatepass"))
    lines = io.TextIOWrapper(data, "utf-8", "surrogatepass")
    return enumerate((line.removesuffix("\n") for line in lines), 1)


def source_line(data: bytes, number: int) -> str:
    """One line of a refused file, made safe to show. Empty if it cannot be found."""
    try:
        text, _assumed = decode(data)
    except Refusal:
        return ""
    row = next((row for n, row in rows(text) if n == number), "")
    return "".join(c if c.isprintable() else " " for c in excerpt(row.strip(), 200))
