"""A list's rows: a player, or why not. Every filled cell is in one of them."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from engine.messages.refusals import Fault, Refusal
from engine.spelling import folded
from tournaments.common.tables.cells import Kind, Row, Sheet
from tournaments.common.tables.limits import MAX_COLUMNS
from tournaments.models.labels import Label, split_label, tidy_label
from tournaments.players.lists.guessing import Guess
from tournaments.players.lists.headings import OWN_HEADER, headings
from tournaments.players.lists.names import (
    CONTACT,
    MARKER,
    is_a_date,
    is_a_name,
    is_capital,
    is_fit_to_show,
    name_in,
    runs_on,
)

_TITLE = re.compile(
    r".*:|#\s.*|[ivx]+\. .*\w\w\w \w.*|(danh s[aá]ch|list of|(player|entry) list|roster|giải \w+|"
    r"clb|câu lạc bộ|tối nay|tonight|thời gian|địa điểm|ghi chú|lưu ý|bảng|nhóm|đội|tổ)\b.*|"
    r"(time|place|where|when|date|notes?):.*|(bàn|ban|bang|group|table|team|division) (\d.*|\w)|"
    r"(wo)?men|ladies|(junior|senior|beginner|guest|reserve)s|wait(ing )?list|nữ|dự bị|khách mời|"
    r"(thành|hội) viên \w+( \w+)?|(\w+ ){0,2}(members|players|group|committee)|"
    r"((mon|tues|wednes|thurs|fri|satur|sun)day|(tối |chiều )?(thứ [2-7]|chủ nhật))\b.*|"
    r"(hi all|hello|thanks?|see you|sent from|last updated|c[ảá]m ơn|mọi người|cả nhà)\b.*"
)
_DATED = re.compile(r"\D+ \D+ 20\d\d|.*\b\d\d?/\d\d?\b.*")
_TOTAL = re.compile(
    r"((grand |sub)?totals?|tổng|cộng|t[oổ]ng (c[oộ]ng|s[oố]))\s*([:=].*|\d.*)?|"
    r"\d+ (members|players|people|người|(thành|hội) viên)"
)
_RULE = re.compile(r"[-–—_=*~.+:|\s]*|```\w*")
_SIGNATURE = re.compile(
    r".*ngày.*tháng.*năm.*|\(?(người lập|nguoi lap|ký,? |ky ten|xác nhận|chủ nhiệm|chủ tịch|"
    r"trưởng ban|ban tổ chức|thư ký|thủ quỹ|t/m|tm\.|sign(ed|ature)|(prepared|approved) by|"
    r"(club )?(secretary|president|treasurer|organi[sz]er)).*"
)
_SIGNATURE_ROWS = 8
_MOST_WORDS = 7
_MOST_IN_A_TEAM = 100


class Skip(TextChoices):
    TITLE = "title", _("This is a title.")
    HEADER = "header", _("This is the header.")
    TOTAL = "total", _("This is a total.")
    RULE = "rule", _("This only divides the list.")
    SIGNATURE = "signature", _("This is part of a signature.")
    HIDDEN = "hidden", _("This row is hidden in the workbook.")
    UNNUMBERED = "unnumbered", _("The other names are numbered, and this is not.")
    NO_NAME = "no_name", _("There is no name in this row.")
    RUNS_ON = "runs_on", _("It is not clear where the name ends and the note begins.")
    TOO_LONG = "too_long", _("This is too long for a name.")
    UNPRINTABLE = (
        "unprintable",
        _("The name holds a line break, or a character that cannot be printed."),
    )
    CHOSEN = "chosen", _("You left it out.")


class ListRow(NamedTuple):
    line: int
    name: str
    """In a skipped row, what it would be if it were included."""
    nickname: str = ""
    skip: Skip | None = None
    rest: str = ""
    """Whatever else the row holds. It is shown, and never stored."""
    team: str = ""

    @property
    def label(self) -> Label:
        return Label(self.name, self.nickname)

    def called(self, label: Label) -> "ListRow":
        """The row as a player of this name, if that can be a name."""
        try:
            return ListRow(self.line, *tidy_label(label), None, self.rest, self.team)
        except Refusal as refusal:
            faults = dict.fromkeys([Fault.NAME_TOO_LONG, Fault.LINE_TOO_LONG], Skip.TOO_LONG)
            skip = faults.get(refusal.fault, Skip.UNPRINTABLE) if label.name else Skip.NO_NAME
            shown = "".join(c if c.isprintable() else " " for c in str(label)[:200])
            return ListRow(self.line, shown.strip(), "", skip, self.rest, self.team)


def list_rows(sheet: Sheet, found: Guess, known: Container[str]) -> Iterator[ListRow]:
    """A role that comes again starts another block of players, beside the first."""
    blocks: list[dict[str, int]] = [{}]
    for column, role in sorted(found.columns.items()):
        if role in blocks[-1] or (blocks[-1].keys() - {"nickname", "team"} and role == "name"):
            blocks.append({})
        blocks[-1][role] = column
    margin = max(min(found.columns, default=0) - sheet.columns[0], 0)
    start, sections = 0, _merged_across(sheet, found)
    sheet = _with_teams_filled_down(sheet, found)
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        end = max(min(after.values()) - margin, max(block.values()) + 1) if after else None
        rows = [row._replace(cells=row.cells[start:end]) for row in sheet.rows]
        columns = {role: column - start for role, column in block.items()}
        yield from _Block([row for row in rows if row.filled], columns, found, sections).read(known)
        start = end or 0


def _merged_across(sheet: Sheet, found: Guess) -> set[int]:
    """The lines with cells that are merged otherwise than the header's."""
    usual = {merged.columns for merged in sheet.merged if found.header in merged.lines}
    across = (merged for merged in sheet.merged if len(merged.columns) > 1)
    return {merged.lines[0] for merged in across if found.header and merged.columns not in usual}


def _with_teams_filled_down(sheet: Sheet, found: Guess) -> Sheet:
    """A team is often written once, in a cell that is merged beside its players."""
    if not sheet.merged:
        return sheet
    rows = {row.line: row for row in sheet.rows}
    for lines, columns in sheet.merged:
        column, top = columns[0], rows.get(lines[0])
        if top and top.line > found.header and found.columns.get(column) == "team":
            for row in filter(None, map(rows.get, lines[1:_MOST_IN_A_TEAM])):
                cells = [row.cell(n) for n in range(max(len(row.cells), column + 1))]
                cells[column] = top.cell(column)
                rows[row.line] = row._replace(cells=tuple(cells))
    return sheet._replace(rows=list(rows.values()))


class _Block:
    def __init__(
        self, rows: list[Row], columns: Mapping[str, int], found: Guess, sections: set[int]
    ) -> None:
        order = ["name", "family", "middle", "given"][:: 1 if found.family_first else -1]
        self.parts = [columns[role] for role in order if role in columns]
        self.nickname = columns.get("nickname", MAX_COLUMNS)
        self.team = columns.get("team", MAX_COLUMNS)
        self.rows, self.top, self.sections = rows, found.header, sections
        self.header = next((row for row in rows if row.line == found.header), Row(0, ()))
        self.is_own = tuple(self.header.filled.values()) == OWN_HEADER
        body = [row for row in rows if row.line > found.header]
        numbered = [row.line for row in body if self._is_numbered(row)]
        self.listed = len(numbered) > 1 and 5 * len(numbered) >= 2 * len(body)
        self.numbered = set(numbered)
        self.last_number = max(numbered, default=0)
        self.in_capitals = 2 * sum(self._text(row).isupper() for row in body) > len(body)
        self.last_player, self.signed = 0, False

    def read(self, known: Container[str]) -> Iterator[ListRow]:
        for row in self.rows:
            text = self._text(row)
            exact = self._is_typed(row) and (
                folded(text) in known or (self.is_own and not CONTACT.search(text))
            )
            read = self._as_player(row, exact, known)
            if row.line <= self.top:
                skip: Skip | None = Skip.HEADER if row is self.header else Skip.TITLE
            elif row.hidden:
                skip = Skip.HIDDEN
            else:
                skip = None if exact and not self.signed else self._why_not(row, read.name)
            if skip in (Skip.TITLE, Skip.HEADER) and text and not CONTACT.search(text):
                read = self._as_player(row, True, known)
            self.signed = skip is Skip.SIGNATURE
            self.last_player = self.last_player if skip else row.line
            yield read._replace(skip=skip or read.skip)

    def _as_player(self, row: Row, exact: bool, known: Container[str]) -> ListRow:
        text, rest = self._text(row), row.filled
        if exact:
            label, note = Label(text) if self.is_own else split_label(text), ""
        else:
            label, note = name_in(text or rest.pop(min(rest)), listed=self.listed)
        nickname, kind = row.cell(self.nickname)
        fit = is_fit_to_show(nickname) or Label(text, nickname).spelling in known
        if nickname and fit and kind in (Kind.TEXT, Kind.NUMBER):
            note = f"{label.nickname} {note}".strip()
            label = label._replace(nickname=rest.pop(self.nickname, ""))
        team, kind = row.cell(self.team)
        is_team = kind in (Kind.TEXT, Kind.NUMBER) and not _RULE.fullmatch(team)
        team = rest.pop(self.team, "") if is_team else ""
        others = [note, *(cell for column, cell in rest.items() if column not in self.parts)]
        return ListRow(row.line, "", rest=" · ".join(filter(None, others)), team=team).called(label)

    def _why_not(self, row: Row, name: str) -> Skip | None:
        text, first, numbered = self._text(row), row.filled[min(row.filled)], self._is_numbered(row)
        words = folded(text or first)
        ending = self.last_player and row in self.rows[-_SIGNATURE_ROWS:]
        if self.header.cells and (said := headings(row)) and said == headings(self.header):
            return Skip.HEADER
        if not numbered and (self.signed or (ending and _SIGNATURE.fullmatch(words))):
            return Skip.SIGNATURE
        if _TOTAL.fullmatch(words) or _TOTAL.fullmatch(folded(first)):
            return Skip.TOTAL
        if all(map(_RULE.fullmatch, row.filled.values())):
            return Skip.RULE
        if not numbered and self._is_a_title(row, first):
            return Skip.TITLE
        if not self._is_typed(row) or not is_a_name(name):
            return Skip.NO_NAME
        # A latecomer is written straight under the last number.
        late = self.last_number < row.line <= self.last_player + 1 and is_capital(text)
        late = late and ":" not in text
        # “9. Nam, Việt” is two players.
        beside = row.line in self.numbered and is_capital(text) and not re.search(r"\d", text)
        if self.listed and not (numbered or late or beside) and row.filled.keys() <= {*self.parts}:
            return Skip.UNNUMBERED if self.last_player else Skip.TITLE
        if len(name.split()) > _MOST_WORDS:
            return Skip.TOO_LONG
        return Skip.RUNS_ON if runs_on(name, text) else None

    def _is_a_title(self, row: Row, first: str) -> bool:
        if len(row.filled) > 1:
            return self.listed and bool(re.fullmatch(r"([IVX]+|[A-Z])\.?", first))
        shouted = first.isupper() and len(first) > 2 and not self.in_capitals
        dated = row is self.rows[0] and bool(_DATED.fullmatch(first))
        dated = dated and not any(_DATED.fullmatch(self._text(each)) for each in self.rows[1:3])
        marked = row.line in self.sections or (shouted and len(self.header.filled) > 1)
        return bool(marked or dated or _TITLE.fullmatch(folded(first)))

    def _text(self, row: Row) -> str:
        return " ".join(filter(None, (row.cell(column).text for column in self.parts)))

    def _is_typed(self, row: Row) -> bool:
        """Whether the name is no error, number or date. In a numbered list, “5-Jan” is a name."""
        text = self._text(row)
        dated = is_a_date(text) and not (self.listed and min(row.filled) in self.parts)
        return bool(text) and not dated and all(row.cell(n).kind is Kind.TEXT for n in self.parts)

    def _is_numbered(self, row: Row) -> bool:
        column, first = next(iter(row.filled.items()))
        return column <= min(self.parts, default=0) and bool(MARKER.match(f"{first} "))
