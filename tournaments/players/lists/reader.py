"""From pasted text or a file to the rows of a list."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import islice
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from engine.spelling import folded
from replays.errors import Declined
from tournaments.common.tables.cells import Book, Cell, Row, Sheet
from tournaments.common.tables.choosing import Layout, sheet_named
from tournaments.common.tables.delimited import text_cell
from tournaments.common.tables.reading import is_workbook, read_book, text_of
from tournaments.players.lists.guessing import Guess, find_header, guess
from tournaments.players.lists.names import MARKER, holds_a_name, is_capital, is_fit_to_show
from tournaments.players.lists.rows import ListRow, list_rows

MAX_PLAYERS: Final = 5000
_MAX_ROWS = MAX_PLAYERS + 500
"""With room for the rows that are left out."""
_BETWEEN_NAMES = re.compile(r"(?<=[,;])(?![^(),;]*(?:[,;][^(),;]*){0,3}\))|(?<=:)(?=[^:,]+,)")
"""After a comma that is not in brackets, and after a title that has names on its line."""
_BETWEEN_ITEMS = re.compile(r"(?<=[^\W\d]) (?=\d\d?[.)/] ?[^\W\d]|@[^\W\da-z])")
"""Where a chat has put a numbered list, or its mentions, on one line."""
_DASH = re.compile(r" [-–—/+] ")


class PlayerList(NamedTuple):
    book: Book
    found: Guess
    rows: list[ListRow]


def read_list(
    source: str | bytes,
    chosen: Layout | None = None,
    *,
    sheet: str | None = None,
    family_first: bool | None = None,
    known: Container[str] = (),
) -> PlayerList:
    """`known` has the spellings of the club's players, which are never cut up."""
    book = read_book(source) if is_workbook(source) else _typed(source, known)
    chosen = chosen or Layout()
    found = guess(book, chosen._replace(sheet=sheet_named(book, sheet)) if sheet else chosen)
    found = found if family_first is None else found._replace(family_first=family_first)
    rows = list(islice(list_rows(book.sheets[found.sheet], found, known), _MAX_ROWS + 1))
    if len(rows) > _MAX_ROWS or sum(not row.skip for row in rows) > MAX_PLAYERS:
        message = _("The list has more than %(rows)d rows. Import it in parts.")
        raise Declined("too_many_rows", message % {"rows": MAX_PLAYERS})
    return PlayerList(book, found, rows)


def _typed(source: str | bytes, known: Container[str]) -> Book:
    """Text is a table, or else names on lines and between commas, which make one column."""
    text, assumed = text_of(source)
    text = unicodedata.normalize("NFC", text)
    if len(text.strip().splitlines()) == 1:
        text = _BETWEEN_ITEMS.sub("\n", text) if folded(text) not in known else text
    lines = re.split("\r{1,2}\n|[\r\n\u2028\u2029]", text)
    if dashed := _dashed(lines, known):
        lines = [_DASH.sub(", ", line) if line in dashed else line for line in lines]
        text = "\n".join(lines)
    alone = len(text.strip().splitlines()) == 1 and not text.strip()[0].isdigit()
    if not alone:
        book = read_book(text)._replace(assumed_encoding=assumed)
        if _is_a_table(book.sheets[0].rows, lines, known):
            return book
    names = ((n, name) for n, line in enumerate(lines, 1) for name in _names_on(line, known))
    rows = [Row(n, (text_cell(name[:1000]),)) for n, name in islice(names, _MAX_ROWS + 1)]
    return Book([Sheet("", rows)], assumed) if rows else read_book("")


def _dashed(lines: list[str], known: Container[str]) -> set[str]:
    """The lines whose dashes stand for commas. Among lone names, “An - Huế” has a note."""
    filled = [line for line in lines[:_MAX_ROWS] if line.strip()]
    names = {line: _DASH.split(line[:1000].rpartition(":")[2]) for line in filled}
    named = [line for line in filled if all(map(_is_only_a_name, names[line]))]
    dashed = [line for line in named if len(names[line]) > 1 and folded(line) not in known]
    are_most = 2 * len(dashed) > max(len(filled), 2)
    return {line for line in dashed if are_most or (len(names[line]) > 2 and dashed == named)}


def _is_only_a_name(text: str) -> bool:
    return is_capital(text) and is_fit_to_show(text) and not re.search(r'[,;\t|"]', text)


def _is_a_table(rows: list[Row], lines: list[str], known: Container[str]) -> bool:
    rows, header = rows[:200], find_header(rows)
    wide = [row for row in rows if len(row.cells) > 1 and folded(lines[row.line - 1]) not in known]
    if not wide:
        return all(len(row.cells) == 1 for row in rows)
    if any(row.line == header or "\t" in lines[row.line - 1].strip() for row in wide):
        return True
    if all(_is_only_a_name(row.cells[0].text.partition(": ")[2]) for row in wide):
        return False  # “Bàn 1: An, Bình”
    if 2 * sum(bool(MARKER.match(row.cells[0].text)) for row in rows) > len(rows):
        seconds = [row.cells[1].text for row in wide if not MARKER.match(row.cells[1].text)]
        paired = 2 * sum(map(is_capital, seconds)) > max(len(rows), 2)  # “1. Tran, Kevin”
        return paired or any(not holds_a_name(row.cells[0]) for row in wide)
    full = [row for row in wide if len(row.filled) > 1 or not row.cells[0].text]
    numbered = all(row.cells[0].text.isdigit() for row in wide)
    return bool(header) or numbered or 2 * len(full) > max(len(rows), 2)


def _names_on(line: str, known: Container[str]) -> Iterator[str]:
    """What follows a comma stays with the name, as its note, unless it starts like a name too."""
    line = re.sub(r"[\t|]| (và|and|&)(?= )", ",", line) if folded(line) not in known else line
    name, *pieces = [line] if folded(line) in known else _BETWEEN_NAMES.split(line, _MAX_ROWS)
    for piece in pieces:
        lower = piece.strip()[:1].islower() and not name.islower() and not name.endswith(":")
        if holds_a_name(Cell(piece.strip())) and not lower:
            yield from filter(None, [name.strip(" ,;")])
            name = ""
        name += piece
    yield from filter(None, [name.strip(" ,;")])
