"""Cutting text into rows and cells, whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from tournaments.common.csv_text import unguarded
from tournaments.common.tables.cells import EMPTY, Cell, Kind, Row, within_limits
from tournaments.common.tables.limits import MAX_COLUMNS, unreadable

_SEPARATORS = "\t;|,"
"""The first wins a tie, since a comma is also found in names and numbers."""
_EXCEL_HINT = re.compile(r'\A"?sep=([\t;,|:])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d+|####+")
_SAMPLE = 50


def read_text(text: str) -> list[Row]:
    hint = _EXCEL_HINT.match(text)
    text = re.sub("\r{1,2}\n|[\r\u2028\u2029]", "\n", text[hint.end() :] if hint else text)
    separator = hint[1] if hint else _separator(text)
    try:
        return within_limits(_rows(_quoted_rows(text, separator)))
    except csv.Error:
        return within_limits(_rows(_single_lines(text, separator)))


def _separator(text: str) -> str:
    """The one that gives the most rows the same width."""
    top = [found[0][:2000] for found in islice(re.finditer(".+", text), _SAMPLE)]

    def fit(separator: str) -> int:
        widths = Counter(len(cells) for cells in csv.reader(top, delimiter=separator))
        return max((rows for width, rows in widths.items() if width > 1), default=0)

    return max(_SEPARATORS, key=fit)


def _rows(lines: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, texts in lines:
        if "".join(texts[MAX_COLUMNS:]).strip():
            raise unreadable("too_many_columns", line)
        if "".join(texts).strip():
            yield Row(line, tuple(text_cell(text.strip()) for text in texts[:MAX_COLUMNS]))


def text_cell(text: str) -> Cell:
    if _ERROR.fullmatch(text):
        return Cell(text, Kind.ERROR)
    return Cell(unguarded(text)) if text else EMPTY


def _quoted_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        if cells:
            yield line, cells
        line = reader.line_num + 1


def _single_lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Splits each line by itself, so that a stray quotation mark cannot swallow later rows."""
    for line, row in enumerate(text.split("\n"), 1):
        if len(row) > csv.field_size_limit():
            raise unreadable("cell_too_long", line)
        try:
            yield (
                line,
                next(_quoted_rows(row, separator))[1] if '"' in row else row.split(separator),
            )
        except csv.Error:
            yield line, row.split(separator)
