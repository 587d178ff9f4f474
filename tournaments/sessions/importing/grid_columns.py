"""What one row of a grid holds, once it is known what each column is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from statistics import mode

from django.utils.translation import gettext as _

from engine.events import Tag
from engine.notation.lines import read_line
from engine.notation.names import tidy_name
from engine.notation.text import clean, excerpt
from engine.spelling import bare, folded
from replays.amounts import read_amount, smallest_unit
from replays.errors import Declined, in_words
from replays.near_names import split_nickname
from tournaments.common.tables.cells import Cell, Kind, Row, Sheet, letter
from tournaments.common.tables.choosing import Layout
from tournaments.players.lists.names import CONTACT, is_fit_to_show, name_in
from tournaments.sessions.importing.grid_layout import (
    EXPONENT,
    Role,
    before_number,
    is_export,
    is_figure,
    is_tag,
)
from tournaments.sessions.importing.options import Options, Unclear

_TOTAL = re.compile(r"(\d+ )?(tong|cong|total|sub-? ?total|grand total|sum)s?\b")
_SAT_OUT = re.compile(r"[-–—x/.]*|nghi|vang|out|n/a")
_ONE_MARK = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_DECIMAL = re.compile(r"\d([.,])(?:\d{1,2}|\d{4})(?![\d.,])")


class Columns:
    def __init__(self, sheet: Sheet, layout: Layout, options: Options, currency: str) -> None:
        self._currency = currency
        self.roles: Mapping[int, str] = layout.columns or {}
        self.header = next(row for row in sheet.rows if row.line == layout.header)
        self._exported = is_export(sheet)
        self.players = self._names()
        """By column."""
        used = [row for row in sheet.rows if row.line not in options.skip]
        self._mark = options.decimal_mark or self._decimal_mark(used)
        labels = (self.text(row, Role.GAME) for row in used if self.has_scores(row))
        self._numbering = {"", mode([*map(before_number, labels)] or [""])} - {None}

    def text(self, row: Row, role: Role) -> str:
        return " ".join(text for n, text in row.filled.items() if self.roles.get(n) == role)

    def has_scores(self, row: Row) -> bool:
        cells = map(row.cell, self.players)
        return row.line > self.header.line and any(
            is_figure(cell) or cell.kind in (Kind.ERROR, Kind.FORMULA) for cell in cells
        )

    def repeats_header(self, row: Row) -> bool:
        return all(folded(row.cell(n).text) == folded(name) for n, name in self.players.items())

    def is_numbered(self, row: Row) -> bool:
        """As the other games are. “Sau 3 ván” and “x 1000” have numbers too."""
        return before_number(self.text(row, Role.GAME)) in self._numbering

    def is_labelled_total(self, row: Row) -> bool:
        labels = [self.text(row, Role.GAME) or self.text(row, Role.NOTE)]
        return any(_TOTAL.match(bare(text)) for text in (*labels, self.text(row, Role.DATE)))

    def check_is_no_header(self, row: Row) -> None:
        words = [n for n in self.players if not _sat_out(row.cell(n))]
        if len(words) > 1 and not self.repeats_header(row):
            message = _(
                "This row has words where scores belong. If it names other players,"
                " give each player a column of their own."
            )
            raise Unclear("bad_row", message, line=row.line, ask="skip")

    def note(self, row: Row) -> str:
        with at(row):
            return clean(" ".join(self.text(row, Role.NOTE).split()))

    def scores(self, row: Row) -> dict[str, Decimal]:
        scores = {}
        for n, name in self.players.items():
            if not _sat_out(row.cell(n)):
                with at(row, n):
                    scores[name] = self._amount(row.cell(n))
        return scores

    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        for n in sorted(n for n, role in self.roles.items() if role == Role.PLAYER):
            cell = self.header.cell(n)
            if not cell.text or cell.kind not in (Kind.TEXT, Kind.NUMBER):
                raise self._bad_columns(_("Column %s has no name in the header row.") % letter(n))
            with at(self.header, n):
                name = tidy_name(self._without_note(" ".join(cell.text.split())))
            if folded(name) in map(folded, names.values()):
                raise self._bad_columns(_("Two columns are headed “%s”.") % name)
            names[n] = name
        if len(names) < 2:
            raise self._bad_columns(_("Choose at least two columns of players’ scores."))
        if list(self.roles.values()).count(Role.DATE) > 1:
            raise self._bad_columns(_("Only one column can be the date."))
        return names

    def _without_note(self, heading: str) -> str:
        """Names are public."""
        has_note = CONTACT.search(heading) or not is_fit_to_show(split_nickname(heading)[1])
        label = name_in(heading)[0]
        return str(label) if has_note and label.name and not self._exported else heading

    def _bad_columns(self, message: str) -> Unclear:
        return Unclear("choose_columns", message, line=self.header.line, ask="columns")

    def _decimal_mark(self, rows: Sequence[Row]) -> str | None:
        cells = (row.cell(n) for row in rows if self.has_scores(row) for n in self.players)
        found = (_DECIMAL.search(cell.text) for cell in cells if cell.kind is Kind.TEXT)
        marks = {each[1] for each in found if each}
        return marks.pop() if len(marks) == 1 else None

    def _amount(self, cell: Cell) -> Decimal:
        if cell.kind is Kind.NUMBER or EXPONENT.fullmatch(cell.text):
            return read_amount(Decimal(cell.text), signed=True)
        if cell.kind is Kind.FORMULA:
            message = _("Its formula was saved with no result. Open the file, and save it again.")
            raise Declined("bad_score", message)
        if cell.kind is Kind.ERROR:
            raise Declined("bad_score", _("It holds the spreadsheet’s error %s.") % cell.text)
        text = re.sub(r"^\((.*)\)$", r"-\1", cell.text)
        if found := _ONE_MARK.search(text):
            if self._mark is None and smallest_unit(self._currency) < 1:
                message = _("“%s” may have thousands or decimals. Say which the mark is.")
                raise Unclear("ambiguous_number", message % excerpt(text), ask="decimal_mark")
            text = _ONE_MARK.sub(r"\1.\g<3>0" if found[2] == self._mark else r"\1\3", text)
        return read_amount(text, self._currency, signed=True)


def tags_in(sheet: Sheet) -> dict[int, Tag]:
    """By line."""
    tags = {}
    for row in filter(is_tag, sheet.rows):
        with at(row):
            event = read_line(*row.filled.values()).event
        if isinstance(event, Tag):
            tags[row.line] = event
    return tags


@contextmanager
def at(row: Row, column: int | None = None) -> Iterator[None]:
    """Names the row, or the cell, in whatever is declined."""
    try:
        with in_words():
            yield
    except Declined as declined:
        message = declined.message
        if column is not None:
            facts = {"cell": f"{letter(column)}{row.line}", "message": message}
            message = _("Cell %(cell)s: %(message)s") % facts
        details = declined.details if isinstance(declined, Unclear) else {"ask": "skip"}
        raise Unclear(declined.code, message, line=row.line, **details) from None


def _sat_out(cell: Cell) -> bool:
    return bool(_SAT_OUT.fullmatch(bare(cell.text)))
