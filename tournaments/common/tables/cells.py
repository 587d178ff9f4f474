"""A table's cells, whatever it was saved as."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Final, NamedTuple

from tournaments.common.tables.limits import MAX_CELLS, MAX_ROWS, unreadable


class Kind(StrEnum):
    TEXT = auto()
    """All that a text file holds, but for errors."""
    NUMBER = auto()
    """Its text is as `Decimal` reads it. A tick box is 1 or 0."""
    DATE = auto()
    """Its text is ISO 8601. It may have a time, or be only a time."""
    ERROR = auto()
    FORMULA = auto()
    """One that was saved without its result."""


class Cell(NamedTuple):
    text: str = ""
    kind: Kind = Kind.TEXT


EMPTY: Final = Cell()


class Row(NamedTuple):
    line: int
    """Its number in an editor or a spreadsheet."""
    cells: tuple[Cell, ...]
    hidden: bool = False

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else EMPTY

    @property
    def filled(self) -> dict[int, str]:
        """The text of each column that has any."""
        return {column: cell.text for column, cell in enumerate(self.cells) if cell.text}


class Merged(NamedTuple):
    """Cells that were joined into one. Only the first has the text."""

    lines: range
    columns: range


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    """Those that hold something. There is at least one."""
    merged: tuple[Merged, ...] = ()
    hidden: bool = False

    @property
    def columns(self) -> list[int]:
        """Those that hold something, counted from 0."""
        return sorted({column for row in self.rows for column in row.filled})


class Book(NamedTuple):
    sheets: list[Sheet]
    """Those that hold something. A text file has one, with no name."""
    assumed_encoding: str | None = None


def letter(column: int) -> str:
    """A column as a spreadsheet calls it: A for 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def within_limits(rows: Iterable[Row]) -> list[Row]:
    """Reading stops as soon as there are too many."""
    kept, cells = [], 0
    for row in rows:
        kept.append(row)
        cells += len(row.cells)
        if len(kept) > MAX_ROWS or cells > MAX_CELLS:
            raise unreadable("too_many_rows", row.line)
    return kept
