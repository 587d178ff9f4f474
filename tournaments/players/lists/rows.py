"""A list's rows: a player, or why not. Every filled cell is in one of them."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from engine.messages.refusals import Fault, Refusal
from engine.spelling import folded
from tournaments.common.tables.cells import Kind, Row, Sheet
from tournaments.models.labels import Label, split_label, tidy_label
from tournaments.players.lists.guessing import Guess
from tournaments.players.lists.headings import OWN_HEADER, headings
from tournaments.players.lists.names import (
    CONTACT,
    MARKER,
    is_a_date,
    is_a_name,
    is_capital,
    name_in,
)

_TITLE = re.compile(
    r".*:|#\s.*|[ivx]+\. .*\w\w\w \w.*|(danh s[aá]ch|list of|(player|entry) list|roster|giải \w+|"
    r"clb|câu lạc bộ|tối nay|tonight|thời gian|địa điểm|ghi chú|lưu ý|bảng|nhóm|đội|tổ)\b.*|"
    r"(time|place|where|when|date|notes?):.*|(bàn|ban|bang|group|table|team|division) (\d+|\w)\b.*|"
    r"(wo)?men|ladies|(junior|senior|beginner|guest|reserve)s|wait(ing )?list|nữ|dự bị|khách mời"
)
_TOTAL = re.compile(r"((grand |sub)?totals?|tổng|cộng|t[oổ]ng (c[oộ]ng|s[oố]))\s*([:=].*|\d.*)?")
_RULE = re.compile(r"[-–—_=*~.+:|\s]*|```\w*")
_SIGNATURE = re.compile(
    r".*ngày.*tháng.*năm.*|\(?(người lập|nguoi lap|ký,? |ky ten|xác nhận|chủ nhiệm|chủ tịch|"
    r"trưởng ban|ban tổ chức|thư ký|thủ quỹ|t/?m\.? |sign(ed|ature)|(prepared|approved) by|"
    r"(club )?(secretary|president|treasurer|organi[sz]er)).*"
)
_SIGNATURE_ROWS = 8


class Skip(TextChoices):
    TITLE = "title", _("This is a title.")
    HEADER = "header", _("This is the header.")
    TOTAL = "total", _("This is a total.")
    RULE = "rule", _("This only divides the list.")
    SIGNATURE = "signature", _("This is part of a signature.")
    HIDDEN = "hidden", _("This row is hidden in the workbook.")
    UNNUMBERED = "unnumbered", _("The other names are numbered, and this is not.")
    NO_NAME = "no_name", _("There is no name in this row.")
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

    @property
    def label(self) -> Label:
        return Label(self.name, self.nickname)

    def called(self, label: Label) -> "ListRow":
        """The row as a player of this name, if that can be a name."""
        try:
            return ListRow(self.line, *tidy_label(label), None, self.rest)
        except Refusal as refusal:
            faults = dict.fromkeys([Fault.NAME_TOO_LONG, Fault.LINE_TOO_LONG], Skip.TOO_LONG)
            skip = faults.get(refusal.fault, Skip.UNPRINTABLE) if label.name else Skip.NO_NAME
            shown = "".join(c if c.isprintable() else " " for c in str(label)[:200])
            return ListRow(self.line, shown.strip(), "", skip, self.rest)


def list_rows(sheet: Sheet, found: Guess, known: Container[str]) -> Iterator[ListRow]:
    """A role that comes again starts another block of players, beside the first."""
    blocks: list[dict[str, int]] = [{}]
    for column, role in sorted(found.columns.items()):
        if role in blocks[-1] or (blocks[-1].keys() - {"nickname"} and role == "name"):
            blocks.append({})
        blocks[-1][role] = column
    margin = max(min(found.columns, default=0) - sheet.columns[0], 0)
    start = 0
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        end = after and max(min(after.values()) - margin, max(block.values()) + 1)
        rows = [row._replace(cells=row.cells[start : end or None]) for row in sheet.rows]
        columns = {role: column - start for role, column in block.items()}
        yield from _block([row for row in rows if row.filled], columns, found, known)
        start = end or 0


def _block(
    rows: list[Row], columns: Mapping[str, int], found: Guess, known: Container[str]
) -> Iterator[ListRow]:
    order = ["name", "family", "middle", "given"][:: 1 if found.family_first else -1]
    parts = [columns[role] for role in order if role in columns]
    header = next((row for row in rows if row.line == found.header), None)
    own = header and tuple(header.filled.values()) == OWN_HEADER
    numbered = [row.line for row in rows if _is_numbered(row, parts)]
    listed = len(numbered) > 1 and 5 * len(numbered) >= 2 * sum(r.line > found.header for r in rows)
    signed, named, previous = False, False, 0
    for index, row in enumerate(rows):
        text = " ".join(filter(None, (row.cell(n).text for n in parts)))
        first = next(iter(row.filled.values()))
        nickname = row.cell(columns.get("nickname", len(row.cells)))
        # In a numbered list, “5-Jan” is the fifth name.
        dated = is_a_date(text) and not (listed and text == first)
        typed = text and not dated and all(row.cell(n).kind is Kind.TEXT for n in parts)
        exact = typed and (folded(text) in known or (own and not CONTACT.search(text)))
        whole = Label(text) if own else split_label(text)
        label, note = (whole, "") if exact else name_in(text or first, listed=listed)
        used = [*parts, columns.get("nickname")] if text else [min(row.filled)]
        if nickname.text and nickname.kind in (Kind.TEXT, Kind.NUMBER):
            short = nickname.text if own else name_in(nickname.text)[0].name
            label = label._replace(nickname="" if CONTACT.search(short) else short)
        if nickname.text != label.nickname:
            used = [n for n in used if n != columns.get("nickname")]
        rest = [note, *(cell for n, cell in row.filled.items() if n not in used)]
        result = ListRow(row.line, "", rest=" · ".join(filter(None, rest))).called(label)
        words, counted = folded(text or first), _is_numbered(row, parts)
        ending = named and len(rows) - index <= _SIGNATURE_ROWS and not exact
        signed = not counted and (signed or bool(ending and _SIGNATURE.fullmatch(words)))
        # A latecomer is written straight under the last number.
        late = listed and row.line > numbered[-1] and row.line <= previous + 1 and is_capital(text)
        if row.line <= found.header:
            skip = Skip.HEADER if row is header else Skip.TITLE
        elif row.hidden:
            skip = Skip.HIDDEN
        elif exact:
            skip = None
        elif header and headings(row) and headings(row) == headings(header):
            skip = Skip.HEADER
        elif signed:
            skip = Skip.SIGNATURE
        elif _TOTAL.fullmatch(words) or _TOTAL.fullmatch(folded(first)):
            skip = Skip.TOTAL
        elif all(map(_RULE.fullmatch, row.filled.values())):
            skip = Skip.RULE
        elif not counted and len(row.filled) == 1 and _TITLE.fullmatch(words):
            skip = Skip.TITLE
        elif not typed or not is_a_name(label.name):
            skip = Skip.NO_NAME
        elif listed and not counted and not late and row.filled.keys() <= {*parts}:
            skip = Skip.UNNUMBERED if named else Skip.TITLE
        else:
            skip = None
        if not skip:
            named, previous = True, row.line
        yield result._replace(skip=skip or result.skip)


def _is_numbered(row: Row, parts: list[int]) -> bool:
    column, first = next(iter(row.filled.items()))
    return column <= min(parts, default=0) and bool(MARKER.match(f"{first} "))
