"""How large a list may be, and why one is refused."""

from enum import StrEnum, auto

MAX_FILE_MB = 2
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
MAX_UNPACKED_MB = 5
MAX_PLAYERS = 5000
MAX_ROWS = MAX_PLAYERS + 100
"""With room for titles and headers. Empty rows do not count."""
MAX_COLUMNS = 100
"""Names are not looked for further to the right."""


class Obstacle(StrEnum):
    FILE_TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    BAD_ENCODING = auto()
    CELL_TOO_LONG = auto()
    OTHER_FORMAT = auto()
    DAMAGED_WORKBOOK = auto()
    EMPTY = auto()


class Unreadable(Exception):
    """The whole list is refused."""

    def __init__(self, obstacle: Obstacle, line: int | None = None) -> None:
        super().__init__(obstacle, line)
        self.obstacle = obstacle
        self.line = line
