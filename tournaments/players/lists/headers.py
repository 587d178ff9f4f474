"""Finding a table's header, in English or Vietnamese, and what its columns hold."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from engine.spelling import bare
from tournaments.players.lists.records import Record

OWN_HEADER: Final = ("Name", "Nickname")
"""The header of the club's own export. It is not translated, so an import always knows it."""
SEARCHED_ROWS = 30
MOST_TITLES = 3
"""How many title rows may stand above a list that has no clear header."""
_LONGEST_HEADING = 80


class Column(Enum):
    NAME = auto()
    PLAYER = auto()
    """Used as the name only if there is no NAME column, since it may hold a number."""
    FAMILY = auto()
    MIDDLE = auto()
    GIVEN = auto()
    NICKNAME = auto()
    OTHER = auto()


_WHO = (
    "(players?|participants?|members?|entrants?|competitors?|attendees?|"
    "nguoi choi|nguoi tham gia|vdv|van dong vien|thanh vien|hoi vien|dau thu|tuyen thu|thi sinh)"
)
_HEADINGS = {
    Column.NAME: rf"(your |{_WHO} (s )?)?(full |display )?names?|name of {_WHO}|ten {_WHO}|"
    rf"ho (va )?ten( {_WHO}| cua ban| day du)?|ten day du",
    Column.PLAYER: _WHO,
    Column.FAMILY: "(last|family|sur) name|ho|ho (va )?(ten |chu )?(dem|lot)",
    Column.MIDDLE: "middle names?|(ten |chu )(dem|lot)",
    Column.GIVEN: "(first|given|fore) names?|ten",
    Column.NICKNAME: "nick( name)?|alias|biet danh|biet hieu|ten thuong goi",
    Column.OTHER: "no|nr|number|id|stt|tt|so thu tu|e mail( address)?|phone( number)?|mobile|sdt|"
    "(so )?dien thoai|club|team|clb|cau lac bo|don vi|notes?|ghi chu|timestamp|dau thoi gian",
}
# Spaces are left out on both sides, so that FirstName and first_name are found too.
_PATTERNS = {column: re.compile(words.replace(" ", "")) for column, words in _HEADINGS.items()}
_NAMING = {Column.NAME, Column.PLAYER, Column.GIVEN}


class Header(NamedTuple):
    record: Record
    columns: dict[Column, int]
    known: frozenset[int]
    """The columns whose headings were understood."""

    @property
    def is_own(self) -> bool:
        return self.record.cells == OWN_HEADER

    @property
    def is_vietnamese(self) -> bool:
        return bare(self.record.cell(self.columns.get(Column.GIVEN))).startswith("ten")

    @property
    def weight(self) -> tuple[int, int]:
        return len(self.known), len(self.record.filled)


def find_header(records: Sequence[Record]) -> Header | None:
    """The row near the top that looks most like a header. A title such as “Players” may too."""
    best, best_index = None, 0
    for index, record in enumerate(records[:SEARCHED_ROWS]):
        header = _as_header(record, rows_above=index)
        if header is None:
            continue
        if header.is_own:
            return header
        follows = best and index == best_index + 1 and header.weight == best.weight
        if best is None or header.weight > best.weight or follows:
            best, best_index = header, index
    return best


def _as_header(record: Record, *, rows_above: int) -> Header | None:
    found = {index: column for index, cell in enumerate(record.cells) if (column := _column(cell))}
    if len(record.filled) == 1 and rows_above > (0 if "Ten" in record.cells else MOST_TITLES):
        return None  # A lone word among the names is somebody's name.
    if not _NAMING.intersection(found.values()) and (len(found) < 2 or rows_above):
        numbered = any(bare(cell) in ("stt", "#", "no.") for cell in record.cells)
        if not numbered or len(record.filled) < 2:
            return None
    leftmost = {column: index for index, column in reversed(found.items())}
    return Header(record, leftmost, frozenset(found))


def _column(heading: str) -> Column | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    # “Họ tên / Name (required)” is known by either of its halves.
    words = re.sub(r"\(.*?\)|\[.*?\]", "", bare(heading))
    for part in (words, *re.split(r"/| - ", words)):
        letters = re.sub(r"[\W_]", "", part)
        for column, pattern in _PATTERNS.items():
            if pattern.fullmatch(letters):
                return column
    return None
