"""The one guess at a grid's sheet, header row and columns."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.spelling import bare, folded
from replays.errors import Declined
from tournaments.common.dates import date_readings
from tournaments.common.tables.cells import Book, Cell, Kind, Row, Sheet, letter
from tournaments.common.tables.choosing import Layout, sheet_named, sheet_of
from tournaments.sessions.importing.dates import MONTH
from tournaments.sessions.importing.options import Options, Unclear


class Role(StrEnum):
    PLAYER = auto()
    DATE = auto()
    GAME = auto()
    NOTE = auto()


ROLE_NAMES = {
    Role.PLAYER.value: gettext_lazy("A player’s scores"),
    Role.DATE.value: gettext_lazy("Date"),
    Role.GAME.value: gettext_lazy("The game’s number"),
    Role.NOTE.value: gettext_lazy("A note on the game"),
}
DATE_IN_TEXT = re.compile(
    r"\b(?:\d{1,4}([-./])\d{1,2}\1\d{1,4}|\d{1,2} thang \d{1,2},? (?:nam )?\d{4}"
    rf"|\d\d?(?:st|nd|rd|th)?[ -](?:{MONTH}),?[ -]\d{{4}}|\d\d?-(?:{MONTH})-\d\d"
    rf"|(?:{MONTH})\.? \d\d?(?:st|nd|rd|th)?,? \d{{4}})\b"
)
"""To be sought in text without accents."""

# With their accents, since Vân, Trần and Công are names.
_DATE = re.compile(r"(ngày|date)\b.*|ngay|day|night|buổi")
_GAME = re.compile(
    r"(ván|game|round|hand|trận|lượt|stt|tt|số|no\.|#|№)( ?(số|thứ|no\.?|number|#))?"
)
_NOBODY = re.compile(
    r"(tổng|total|kiểm tra)\b.*|cộng|sum|check|balance|bàn|table|thứ|tuần|week|cược|stake"
)
_KITTY = re.compile(r"tiền .+|(quỹ|xâu|phí)\b.*|(the |club )?(kitty|pot|bank|fund|house|rake)")
_FIGURE = re.compile(r"\W*+(?:vnd|usd|[a-z]{1,2}\$)?\W*+\d[\d.,' ]*+(?:[a-z]{1,6}\d*)?[^\w/]*+")
EXPONENT = re.compile(r"[-+]?[0-9](\.[0-9]+)?e[-+][0-9]{1,2}", re.IGNORECASE)
_LOSS = re.compile(r"\D{0,4}[-−–(]\D{0,4}\d")
_NOTE = re.compile(r"(ghi chú|note|notes|comment|comments|time|giờ)\b.*")
_HEADER_ROWS = 30
_SAMPLE = 20
_LONGEST_LUCK = 7


def is_figure(cell: Cell) -> bool:
    if cell.kind is Kind.TEXT:
        text = bare(cell.text[:50])
        return bool(
            _FIGURE.fullmatch(text) or EXPONENT.fullmatch(text)
        ) and not DATE_IN_TEXT.search(text)
    return cell.kind is Kind.NUMBER


def _is_word(cell: Cell) -> bool:
    return any(map(str.isalpha, cell.text)) and not is_figure(cell)


def before_number(label: str) -> str | None:
    """What leads up to a row's number. “Ván” and the like count as nothing."""
    found = re.match(r"(\D*)\d", folded(label))
    words = found and found[1].strip(" .:#-(")
    return "" if words and _GAME.fullmatch(words) else words


def is_tag(row: Row) -> bool:
    """A row may be one tag of the notation, as in an export."""
    return len(row.filled) == 1 and bool(
        re.fullmatch(r'\[\w+ ".*"\]', "".join(row.filled.values()))
    )


def layout_of(book: Book, options: Options) -> tuple[Layout, Unclear | None]:
    """What was chosen, with a guess for the rest, and why that guess is not safe."""
    index, doubt = options.sheet, None
    if isinstance(index, str):
        index = sheet_named(book, index)
    elif index is None:
        found = [n for n, sheet in enumerate(book.sheets) if _header(sheet) and not sheet.hidden]
        index = found[0] if found else 0
        if len(found) > 1:
            names = ", ".join(f"“{book.sheets[n].name}”" for n in found)
            message = _("Several sheets hold scores: %s. Choose one.") % names
            doubt = Unclear("choose_sheet", message, ask="sheet")
    sheet = sheet_of(book, index)
    line = _header(sheet) if options.header is None else options.header
    header = next((row for row in sheet.rows if row.line == line), None)
    if header is None:
        message = _("No row of names was found above the scores. Choose the header row.")
        return Layout(index, 0, {}), Unclear("choose_header", message, ask="header")
    if options.columns is not None:
        chosen = {n: options.columns.get(letter(n), "") for n in sheet.columns}
        return Layout(index, line, {n: role for n, role in chosen.items() if role}), doubt
    columns, unsure = _columns(sheet, header)
    return Layout(index, line, columns), doubt or unsure


def _header(sheet: Sheet) -> int:
    """The row with the most words over the first figures, or 0."""
    top = [row for row in sheet.rows[:_HEADER_ROWS] if not is_tag(row)]
    if top and is_export(sheet) and _GAME.fullmatch(folded(top[0].cell(1).text)):
        return top[0].line
    for index, row in enumerate(top):
        figures = [n for n in row.filled if is_figure(row.cell(n))]
        found = (
            (sum(_is_word(above.cell(n)) for n in figures), above.line) for above in top[:index]
        )
        words, line = max(found, default=(0, 0))
        if words >= 2:
            return line
    return 0


def is_export(sheet: Sheet) -> bool:
    return any(row.cell(0).text.startswith('[Id "') for row in sheet.rows)


def _columns(sheet: Sheet, header: Row) -> tuple[dict[int, str], Unclear | None]:
    body = [row for row in sheet.rows if row.line > header.line]
    games = [row for row in body if sum(map(is_figure, row.cells)) >= 2]
    roles: dict[int, str] = {}
    doubts = []
    exported = is_export(sheet)
    for n in sheet.columns:
        heading = folded(header.cell(n).text).rstrip(":")
        cells = [row.cell(n) for row in games if n in row.filled]
        figures = [cell.text for cell in cells if is_figure(cell)]
        leads = Role.PLAYER not in roles.values()
        if exported and n > 1 and heading and figures:
            roles[n] = Role.PLAYER
        elif Role.DATE not in roles.values() and (_DATE.fullmatch(heading) or _are_dates(cells)):
            roles[n] = Role.DATE
        elif _GAME.fullmatch(heading):
            roles[n] = Role.NOTE if Role.GAME in roles.values() else Role.GAME
        elif _NOBODY.fullmatch(heading) or not cells:
            continue
        elif (
            leads
            and (heading in ("", "van") or _are_dates([header.cell(n)]))
            and (_count_up(figures) or _GAME.fullmatch(folded(cells[0].text).removesuffix(" 1")))
        ):
            roles[n] = Role.GAME
        elif leads and len(figures) > 2 and _count_up(figures) and _cancel(games, n + 1):
            roles[n] = Role.GAME  # Whatever its heading, the payments are whole without it.
        elif _NOTE.fullmatch(heading):
            roles[n] = Role.NOTE
        elif not figures:
            roles[n] = Role.NOTE
            if all(cell.kind is not Kind.TEXT or re.search(r"\d", cell.text) for cell in cells):
                doubts.append(letter(n))
        else:
            roles[n] = Role.PLAYER
            counts = leads and len(figures) > 1 and _count_up(figures) and not _cancel(games, n)
            checks = len(figures) > 2 and set(figures) == {"0"}
            is_a_game = _GAME.fullmatch(heading.rstrip("0123456789 "))
            # Another table, or a summary, stands beside the first.
            is_apart = _is_past_a_gap(header, roles, n)
            is_a_kitty = _KITTY.fullmatch(heading) or _only_takes(figures, games)
            if not heading or counts or checks or is_a_game or is_apart or is_a_kitty:
                doubts.append(letter(n))
    if not doubts:
        return roles, None
    message = (
        _("It is not clear whether column %s is a player’s scores. Say what each column is.")
        % doubts[0]
    )
    return roles, Unclear("choose_columns", message, ask="columns", line=header.line)


def _are_dates(cells: Sequence[Cell]) -> bool:
    def is_a_date(cell: Cell) -> bool:
        try:
            return not is_figure(cell) and bool(date_readings(cell.text))
        except Declined:
            return bool(DATE_IN_TEXT.fullmatch(bare(cell.text)))  # It will be refused by name.

    dates = sum(map(is_a_date, cells[:_SAMPLE]))
    return dates > 0 and 2 * dates >= len(cells[:_SAMPLE])


def _is_past_a_gap(header: Row, roles: Mapping[int, str], column: int) -> bool:
    """Whether players stand side by side before it, and then a column with no name."""
    before = [n for n, role in roles.items() if role == Role.PLAYER and n < column]
    between = range(max(before, default=column) + 1, column)
    return any(n - 1 in before for n in before) and any(
        n in roles or not header.cell(n).text for n in between
    )


def _only_takes(figures: Sequence[str], games: Sequence[Row]) -> bool:
    """Whether it never pays, in many games where the others take turns to."""
    if len(figures) <= _LONGEST_LUCK or any(map(_LOSS.match, figures)):
        return False
    payers = {tuple(n for n, text in row.filled.items() if _LOSS.match(text)) for row in games}
    return len(payers - {()}) > 1


def _cancel(rows: Sequence[Row], first: int) -> bool:
    """Whether most rows' whole numbers add up to zero, from that column on."""
    sums = [
        sum(
            int(cell.text)
            for cell in row.cells[first:]
            if re.fullmatch(r"[-+]?[0-9]{1,12}", cell.text)
        )
        for row in rows
    ]
    return 2 * sums.count(0) > len(sums)


def _count_up(figures: Sequence[str]) -> bool:
    """1, 2, 3, and perhaps from 1 again on another evening."""
    if not figures or not all(re.fullmatch("[0-9]{1,9}", each) for each in figures):
        return False
    numbers = list(map(int, figures))
    steps = [(before, after) for before, after in pairwise(numbers) if after != 1]
    return (
        numbers[0] == 1 and (bool(steps) or len(numbers) == 1) and all(b == a + 1 for a, b in steps)
    )
