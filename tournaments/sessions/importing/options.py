"""What an organiser may say about a file, and how the import asks for it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from replays.errors import Declined


class Options(NamedTuple):
    """Plain values, as a job keeps them. None leaves the choice to the file."""

    again: bool = False
    """Make new sessions, even of games that the club has."""
    only_new: bool = False
    """Where earlier games differ, keep the club's, and add those that follow."""
    take_file: bool = False
    """Where earlier games differ, correct the club's to the file's."""
    versions: Mapping[str, str] = {}
    """`club`, `file` or `both` for a game that differs, by its number in the club."""
    same: bool | None = None
    """Whether an evening that only begins like one of the club's is that one."""
    settled: bool | None = None
    currency: str | None = None
    date: str | None = None
    needs_date: bool = False
    """Somebody is there to ask, so a grid with no date is not taken for today's."""
    year: int | None = None
    day_first: bool | None = None
    players: Mapping[str, int | None] = {}
    """Who a written name is. None is a new player."""

    sheet: int | str | None = None
    """Its place from 0. As text, its name."""
    header: int | None = None
    columns: Mapping[str, str] | None = None
    """What each column of a grid is, by its letter."""
    skip: Sequence[int] = ()
    points: bool = False
    not_running: bool = False
    """Each row is one game, however much the rows look like running totals."""
    stake: str | None = None
    decimal_mark: str | None = None
    last_row: str | None = None
    """`game` or `totals`, for an evening's last row that has no label and may be either."""
    rows: Mapping[str, str] = {}
    """`game` or `totals` for a row, by its number."""

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "Options":
        return cls(**{name: arguments[name] for name in cls._fields if name in arguments})


class Unclear(Declined):
    """The file cannot be imported as it is. `ask` is the option that would settle it."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(code, message)
        self.details = details
