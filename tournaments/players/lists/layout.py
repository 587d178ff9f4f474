"""Which of a table's columns make up a name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.spelling import bare
from tournaments.players.lists.headers import Column, Header
from tournaments.players.lists.records import Record

_FAMILY_NAME = re.compile(
    "nguyen|tran|le|pham|hoang|huynh|phan|vu|vo|dang|bui|do|ho|ngo|duong|ly|dinh|truong|trinh|"
    "dao|doan|luong|luu|cao|ta|to|vuong|phung|lam|mai|ha|chau|quach|thai"
)
"""The commonest family names in Vietnam, without accents."""
_SAMPLE = 200
_FEW = 3


class Layout(NamedTuple):
    name: tuple[int, ...]
    """The columns that are joined, in this order."""
    nickname: int | None = None
    doubtful: bool = False
    """Whether another column might as well have been the name."""


def find_layout(header: Header | None, body: Sequence[Record]) -> Layout:
    body = body[:_SAMPLE]
    columns = header.columns if header else {}
    nickname, given = columns.get(Column.NICKNAME), columns.get(Column.GIVEN)
    family, whole = columns.get(Column.FAMILY), columns.get(Column.NAME, columns.get(Column.PLAYER))
    if family is not None and given is None and whole is not None and _one_word(body, whole):
        given = whole  # “Surname, Name”
    elif whole is not None and family is None and given == whole + 1 and _lacks(body, whole, given):
        family = whole  # “Họ và tên” over the family name, and “Tên” beside it
    elif whole is not None:
        return Layout(_with_given_name(header, body, whole), nickname)
    if header and given is not None:
        parts = [family, columns.get(Column.MIDDLE), given]
        if not header.is_vietnamese and not _family_names(body, family):
            parts.reverse()
        return Layout(tuple(part for part in parts if part is not None), nickname)
    return _guess(body, taken=header.known if header else frozenset())._replace(nickname=nickname)


def could_be_a_name(cell: str) -> bool:
    """Whether the cell is mostly letters, and is not an e-mail or web address."""
    letters = sum(map(str.isalpha, cell[:100]))
    return letters > sum(map(str.isdigit, cell[:100])) and not re.search(r"\w@\w|://", cell)


def _guess(body: Sequence[Record], taken: frozenset[int]) -> Layout:
    width = max((len(record.cells) for record in body), default=0)
    counts = {
        column: sum(could_be_a_name(record.cell(column)) for record in body)
        for column in range(width)
        if column not in taken
    }
    most = max(counts.values(), default=0)
    wordy = [column for column, count in counts.items() if 2 * count > most]
    if not wordy:
        return Layout(() if taken else (0,))
    first = wordy[0]
    # “Mai, Lan” on a row or two is as likely to be two people.
    telling = len(body) > _FEW or not _one_word(body, first)
    if first + 1 in wordy and telling and _is_split(body, first):
        return Layout((first, first + 1))
    return Layout((first,), doubtful=len(wordy) > 1)


def _with_given_name(header: Header | None, body: Sequence[Record], whole: int) -> tuple[int, ...]:
    """Vietnamese lists often merge one heading over two columns, to sort by the given name."""
    merged = header and not header.record.cell(whole + 1) and _is_split(body, whole)
    return (whole, whole + 1) if merged else (whole,)


def _is_split(body: Sequence[Record], column: int) -> bool:
    """Whether the column holds family and middle names, and the next holds given names."""
    unfinished = [len(record.cell(column).split()) <= 2 for record in body]
    return _family_names(body, column) and _most(unfinished) and _one_word(body, column + 1)


def _family_names(body: Sequence[Record], column: int | None) -> bool:
    firsts = [cell.split()[0][:20] for record in body if (cell := record.cell(column))]
    return _most([bool(_FAMILY_NAME.fullmatch(bare(word))) for word in firsts])


def _one_word(body: Sequence[Record], column: int) -> bool:
    cells = [record.cell(column) for record in body]
    return _most([len(cell.split()) == 1 and could_be_a_name(cell) for cell in cells])


def _lacks(body: Sequence[Record], whole: int, given: int) -> bool:
    return _most([record.cell(given) not in record.cell(whole) for record in body])


def _most(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
