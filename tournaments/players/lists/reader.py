"""From pasted text or a file to names. Every row that holds anything is accounted for."""

import re
from collections.abc import Container, Iterator, Sequence
from enum import StrEnum, auto
from itertools import islice
from typing import NamedTuple

from engine.messages.refusals import Fault, Refusal
from engine.notation.decoding import decode
from engine.notation.text import excerpt
from engine.spelling import folded
from tournaments.models.labels import Label, split_label, tidy_label
from tournaments.players.lists.delimited import read_text
from tournaments.players.lists.headers import MOST_TITLES, Header, find_header
from tournaments.players.lists.layout import Layout, could_be_a_name, find_layout
from tournaments.players.lists.limits import (
    MAX_FILE_BYTES,
    MAX_PLAYERS,
    MAX_ROWS,
    Obstacle,
    Unreadable,
)
from tournaments.players.lists.records import Record, gather
from tournaments.players.lists.workbook import read_workbook

_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_STRAY_ZEROS = 3
"""With more zero bytes than this, a file is not text."""
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)
_MARKER = re.compile(
    r"(?:[#(]?\d{1,4}(?:\s?[.):/–-]+(?!\d)|(?P<bare>\s))|[•·◦▪●–—]|[-*+](?=\s))\s*"
)
"""What starts an item of a list: a number or a bullet."""
_TITLE = re.compile(r".*:|#\s.*|(danh s[aá]ch|list of|(player|entry) list|roster)\b.*")
_TOTAL = re.compile(r"((grand )?totals?|tổng|t[oổ]ng (c[oộ]ng|s[oố]))\s*([:=].*|\d.*)?")
_RULE = re.compile(r"[-–—_=*~.+:|\s]*|```\w*")
_BLANK = re.compile(r"[-–—_=*~.?/+:|\s]*|#(N/A|REF!|NAME\?|VALUE!)|\d+[.)]")
_BETWEEN_NAMES = re.compile(r"[,;](?![^(),;]*(?:[,;][^(),;]*){0,3}\))")
"""A comma, unless it is inside a nickname's brackets."""


class Skip(StrEnum):
    TITLE = auto()
    HEADER = auto()
    TOTAL = auto()
    RULE = auto()
    NO_NAME = auto()
    TOO_LONG = auto()
    UNPRINTABLE = auto()

    @property
    def is_a_fault(self) -> bool:
        """Whether the skipped row may have been meant as a player."""
        return self in (Skip.NO_NAME, Skip.TOO_LONG, Skip.UNPRINTABLE)


_REFUSALS = {
    Fault.EMPTY_NAME: Skip.NO_NAME,
    Fault.NAME_TOO_LONG: Skip.TOO_LONG,
    Fault.LINE_TOO_LONG: Skip.TOO_LONG,
}


class Row(NamedTuple):
    line: int
    name: str
    """In a skipped row, the start of whatever it holds."""
    nickname: str = ""
    skip: Skip | None = None

    @property
    def label(self) -> Label:
        return Label(self.name, self.nickname)


class PlayerList(NamedTuple):
    rows: list[Row]
    doubtful: bool = False
    """Whether there was no header to say which of several columns holds the names."""
    sheet: str | None = None
    """The name of the sheet that was read, if the workbook has several."""
    assumed_encoding: str | None = None


def read_file(content: bytes) -> PlayerList:
    """CSV, plain text or XLSX, told apart by what is in it and not by its name."""
    if len(content) > MAX_FILE_BYTES:
        raise Unreadable(Obstacle.FILE_TOO_LARGE)
    if content.startswith(b"PK\x03\x04"):
        records, sheet = read_workbook(content)
        return _read_table(records)._replace(sheet=sheet)
    if content.startswith(_OTHER_FORMATS):
        raise Unreadable(Obstacle.OTHER_FORMAT)
    try:
        text, assumed = decode(content)
    except Refusal:
        raise Unreadable(Obstacle.BAD_ENCODING) from None
    text = text.rstrip("\0\x1a")
    if text.count("\0") > _STRAY_ZEROS or _MARKUP.match(text):
        raise Unreadable(Obstacle.OTHER_FORMAT)
    return _read_table(read_text(text))._replace(assumed_encoding=assumed)


def read_pasted(text: str, known: Container[str] = ()) -> PlayerList:
    """Names on lines or between commas, or a table. `known` spellings are never cut up."""
    if len(text) > MAX_FILE_BYTES:
        raise Unreadable(Obstacle.FILE_TOO_LARGE)
    records = read_text(text)
    typed = enumerate(re.split("\r\n|[\r\n]", text), 1)
    lines = gather((number, [line]) for number, line in typed if line)
    if find_header(records) or any("\t" in line.cells[0] for line in lines):
        return _read_table(records, known)
    listed = [Record(line, _names_in(cells[0], known)) for line, cells in lines]
    widths = {len(record.cells) for record in listed}
    pieces = (cell for record in listed if len(record.cells) > 1 for cell in record.cells)
    in_pairs = len(listed) > 1 and widths == {2}
    if in_pairs or not all(
        could_be_a_name(_unmarked(cell)) for cell in islice(pieces, MAX_PLAYERS)
    ):
        return _read_table(records, known)
    names = gather((line, [cell]) for line, cells in listed for cell in cells)
    return _read_table(names, known)


def _names_in(line: str, known: Container[str]) -> tuple[str, ...]:
    spelling = folded(line)
    if spelling in known or _unmarked(spelling) in known or _TITLE.fullmatch(spelling):
        return (line,)
    return tuple(filter(None, map(str.strip, _BETWEEN_NAMES.split(line, MAX_ROWS)))) or (line,)


def _read_table(records: list[Record], known: Container[str] = ()) -> PlayerList:
    if not records:
        raise Unreadable(Obstacle.EMPTY)
    header = find_header(records)
    if header is None and len(records) == 1 and all(map(could_be_a_name, records[0].filled)):
        records = [Record(records[0].line, (cell,)) for cell in records[0].filled]
    start = records.index(header.record) + 1 if header else _count_titles(records, known)
    layout = find_layout(header, records[start:])
    rows = [
        _skipped(record, Skip.HEADER if header and record is header.record else Skip.TITLE)
        for record in records[:start]
    ]
    rows += _read_body(records[start:], header, layout, known)
    if sum(row.skip is None for row in rows) > MAX_PLAYERS:
        raise Unreadable(Obstacle.TOO_MANY_ROWS)
    return PlayerList(rows, layout.doubtful)


def _count_titles(records: Sequence[Record], known: Container[str]) -> int:
    """Counts the title rows of a list with no header: lone cells above its numbered rows."""
    for index, record in enumerate(records[: MOST_TITLES + 1]):
        first = record.filled[0]
        if _is_numbered(record):
            rest = records[index:]
            return index if len(rest) > 1 and all(map(_is_numbered, rest[:3])) else 0
        if len(record.filled) > 1 or folded(first) in known:
            break
    return 0


def _is_numbered(record: Record) -> bool:
    first, *others = record.filled
    return bool(_MARKER.match(first) or (others and first.isdigit()))


def _read_body(
    body: Sequence[Record], header: Header | None, layout: Layout, known: Container[str]
) -> Iterator[Row]:
    headings = header and [folded(cell) for cell in header.record.filled]
    names = [" ".join(filter(None, map(record.cell, layout.name))) for record in body]
    numbered = 2 * sum(bool(_MARKER.match(name)) for name in names) > len(names)
    for record, name in zip(body, names, strict=True):
        nickname, spelling = record.cell(layout.nickname), folded(name)
        if name and header and header.is_own:
            yield _row(record, Label(name, nickname))
        elif spelling in known:
            yield _row(record, split_label(name, nickname))
        elif headings == [folded(cell) for cell in record.filled]:
            yield _skipped(record, Skip.HEADER)
        elif _TOTAL.fullmatch(folded(record.filled[0])) or _TOTAL.fullmatch(spelling):
            yield _skipped(record, Skip.TOTAL)
        elif len(record.filled) == 1 and _TITLE.fullmatch(folded(record.filled[0])):
            yield _skipped(record, Skip.TITLE)
        elif all(map(_RULE.fullmatch, record.filled)):
            yield _skipped(record, Skip.RULE)
        elif _BLANK.fullmatch(name := _unmarked(name, numbered=numbered)):
            yield _skipped(record, Skip.NO_NAME)
        else:
            yield _row(record, split_label(name, nickname))


def _unmarked(name: str, *, numbered: bool = True) -> str:
    """Removes a leading bullet or number. “7 Up” keeps its 7, unless the list is numbered."""
    marker = _MARKER.match(name)
    return name[marker.end() :] if marker and (numbered or not marker["bare"]) else name


def _row(record: Record, label: Label) -> Row:
    try:
        return Row(record.line, *tidy_label(label))
    except Refusal as refusal:
        return _skipped(record, _REFUSALS.get(refusal.fault, Skip.UNPRINTABLE))


def _skipped(record: Record, skip: Skip) -> Row:
    text = excerpt(", ".join(record.filled))
    return Row(record.line, "".join(c if c.isprintable() else " " for c in text), skip=skip)
