"""Cutting text into rows and cells, whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tournaments.common.csv_text import unguarded
from tournaments.players.lists.headers import SEARCHED_ROWS, find_header
from tournaments.players.lists.limits import Obstacle, Unreadable
from tournaments.players.lists.records import Record, gather

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'\A"?sep=([\t;,|:])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_FILLED_LINE = re.compile(r"[^\s,;|][^\n]{0,4000}")


def read_text(text: str) -> list[Record]:
    hint = _EXCEL_HINT.match(text)
    text = re.sub("\r*\n|[\r\u2028\u2029]", "\n", text[hint.end() :] if hint else text)
    return _cut(text, hint[1] if hint else _separator(text))


def _separator(text: str) -> str:
    """The separator that reveals a header, or else gives the most rows the same width."""
    top = "\n".join(found[0] for found in islice(_FILLED_LINE.finditer(text), SEARCHED_ROWS))

    def fit(separator: str) -> tuple[object, ...]:
        records = _cut(top, separator)
        if header := find_header(records):
            return header.weight, len(header.record.cells)
        widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
        return (0, 0), max(widths.values(), default=0)

    best = max((_NO_SEPARATOR, *_SEPARATORS), key=fit)
    # The sample has lost its leading empty cells, which may be all that there is to go by.
    edge = re.search(rf"^[{_SEPARATORS}]", text, re.MULTILINE)
    return edge[0] if edge and best == _NO_SEPARATOR else best


def _cut(text: str, separator: str) -> list[Record]:
    try:
        records = gather(_quoted_rows(text, separator))
    except csv.Error:
        records = gather(_single_lines(text, separator))
    return [Record(line, tuple(map(unguarded, cells))) for line, cells in records]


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
            raise Unreadable(Obstacle.CELL_TOO_LONG, line)
        if '"' not in row:
            yield line, row.split(separator)
            continue
        try:
            yield line, next(_quoted_rows(row, separator))[1]
        except csv.Error:
            yield line, row.split(separator)
