"""The rows of a table, whatever it was saved as."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tournaments.players.lists.limits import MAX_COLUMNS, MAX_ROWS, Obstacle, Unreadable


class Record(NamedTuple):
    line: int
    """The row's number in an editor or a spreadsheet."""
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def gather(rows: Iterable[tuple[int, list[str]]]) -> list[Record]:
    """The rows that hold something. Reading stops as soon as there are too many."""
    filled = (Record(line, _within_reach(cells)) for line, cells in rows if "".join(cells).strip())
    records = list(islice(filled, MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise Unreadable(Obstacle.TOO_MANY_ROWS)
    return records


def _within_reach(cells: list[str]) -> tuple[str, ...]:
    """The searched columns. If they are empty, one later cell is kept so the row is reported."""
    near = tuple(cell.strip() for cell in cells[:MAX_COLUMNS])
    return near if any(near) else (*near, next(filter(None, map(str.strip, cells))))
