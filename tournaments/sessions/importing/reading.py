"""A file, of either kind, as checked evenings. Nothing here knows what the club already has."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from engine.events import Line, Tag
from engine.messages.refusals import Refusal
from engine.notation.decoding import decode, rows, source_line
from engine.notation.lines import read_line
from engine.notation.text import clean, excerpt
from engine.notation.writer import write_line
from engine.spelling import bare
from replays.amounts import read_notation
from replays.errors import Declined, Refused, in_words
from replays.reading.export_tags import POINTS_CURRENCY, identity_in
from replays.recording.importing import CheckedFile, Progress, check_file
from replays.store.phone_files import Mark, check_whole, marks_in
from tournaments.common.tables.choosing import sheet_of
from tournaments.common.tables.reading import is_workbook, read_book
from tournaments.sessions.importing.dates import PART_OF_A_DATE, read_dates
from tournaments.sessions.importing.grid import Grid
from tournaments.sessions.importing.grid_columns import tags_in
from tournaments.sessions.importing.grid_games import notation
from tournaments.sessions.importing.grid_layout import layout_of
from tournaments.sessions.importing.options import Options, Unclear

_GRID_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SEATS = re.compile(r"^\W*seats\b", re.IGNORECASE | re.MULTILINE)
_CURRENCY = re.compile(
    r'(?:^|\r)[^\w#\n]*\[ *currency +["“]([^"”\n]*)', re.IGNORECASE | re.MULTILINE
)
_LOOKED_AT = 20_000


class Evening(NamedTuple):
    file: CheckedFile
    name: str
    days: list[date]
    """The dates that it gives, in order. The first is the session's."""
    identity: str
    marks: list[Mark] | None = None
    """The payments, if it comes from the phone app."""


class Contents(NamedTuple):
    evenings: list[Evening]
    is_grid: bool
    tags: Mapping[str, str]
    currency: str
    warnings: list[tuple[int, str]]
    left_out: list[tuple[int, str]]
    hint: str = ""
    """Words of a grid that speak of a date, for when it gives none to its games."""


def is_grid(filename: str, content: bytes) -> bool:
    """Text that seats players is the notation, whatever the file is called."""
    suffix = PurePath(filename).suffix.lower()
    if is_workbook(content):
        return True
    try:
        text = decode(content if suffix != ".tln" else b"")[0][:_LOOKED_AT].replace("\r", "\n")
    except Refusal:
        return suffix in _GRID_SUFFIXES
    has_cells = suffix in _GRID_SUFFIXES or bool(re.search(r"\d[,;\t] ?[-+]?\d", text))
    return has_cells and not _SEATS.search(text)


def read_file(
    filename: str, content: bytes, options: Options, usual_currency: str, progress: Progress
) -> Contents:
    stem = PurePath(filename).stem
    if is_grid(filename, content):
        try:
            return _grid(stem, content, options, usual_currency, progress)
        except Unclear as unclear:
            unclear.details["grid"] = True
            raise
    try:
        check_whole(content)
    except Declined as declined:
        raise Unclear(declined.code, declined.message) from None
    try:
        file = check_file(content, progress, _line_reader(content, options, usual_currency))
    except Refused as refused:
        text = source_line(content, refused.line or 0)
        raise Unclear(refused.code, refused.message, line=refused.line, text=text) from None
    say = file.roster.wording.say
    warnings = [(note.line or 0, say(note)) for note in file.warnings]
    days = [date.fromisoformat(options.date)] if options.date else _days(file, content, options)
    try:
        marks = marks_in(content)
    except ValueError:
        marks = []
        message = _("The phone’s note of its payments cannot be read, so none is imported.")
        warnings.insert(0, (0, message))
    evening = Evening(file, _name(file.tags, stem), days, identity_in(file.tags), marks)
    currency = _currency(file.tags, options, usual_currency)
    return Contents([evening], False, file.tags, currency, warnings, [])


def _line_reader(content: bytes, options: Options, usual_currency: str) -> Callable[[str], Line]:
    """The currency settles what `50.000` is, and its tag may be at the file's end."""

    @cache
    def currency() -> str:
        found = _CURRENCY.search(decode(content)[0])
        return _currency({"currency": found[1]} if found else {}, options, usual_currency)

    def read(text: str) -> Line:
        try:
            return read_line(text)
        except Refusal:
            return read_notation(read_line, text, currency())

    return read


def _days(file: CheckedFile, content: bytes, options: Options) -> list[date]:
    tags = (event for event, _comment in file.lines if isinstance(event, Tag))
    texts = [tag.value for tag in tags if tag.name.lower() == "date" and tag.value.strip()]
    if not texts:
        return []
    written = rows(decode(content)[0])
    lines = (
        n for n, row in written if re.match(r"\W*\[\s*date\b(?!\W*\]\s*$)", row, re.IGNORECASE)
    )
    numbered = {next(lines, -n): text for n, text in enumerate(texts)}
    return list(read_dates(numbered, options.day_first, "date").values())


def _grid(
    stem: str, content: bytes, options: Options, usual_currency: str, progress: Progress
) -> Contents:
    book = read_book(content)
    layout, doubt = layout_of(book, options)
    if doubt:
        raise doubt
    sheet = sheet_of(book, layout.sheet or 0)
    tags = {tag.name.lower(): tag.value for tag in reversed(tags_in(sheet).values())}
    currency = _currency(tags, options, usual_currency)
    grid = Grid(sheet, layout, options, currency)
    evenings: list[Evening] = []
    for day, games in (found := grid.evenings()).items():
        lines = list(notation(games, options.stake))
        try:
            text = "\n".join(write_line(line) for _row, line in lines)
            file = check_file(text.encode(), lambda done: None)
        except Refused as refused:
            row = lines[(refused.line or 1) - 1][0]
            raise Unclear(refused.code, refused.message, line=row, ask="skip") from None
        with in_words():
            name = _name(tags, clean(" ".join(grid.title(day).split())[:120]) or stem)
        given = date.fromisoformat(options.date) if options.date else day
        # An export is of one evening. Any below it were added by hand.
        identity = "" if evenings else identity_in(tags)
        evenings.append(Evening(file, name, [given] if given else [], identity))
        progress(len(evenings) / len(found))
    warnings = list(grid.notes)
    if book.assumed_encoding:
        message = _("The file is not UTF-8, so it was read as %s.") % book.assumed_encoding
        warnings.insert(0, (1, message))
    unread = [(0, _("The sheet “%s”") % other.name) for other in book.sheets if other is not sheet]
    hints = (
        text
        for text in (*grid.words.values(), sheet.name, stem)
        if PART_OF_A_DATE.search(bare(text))
    )
    return Contents(
        evenings, True, tags, currency, warnings, grid.left_out + unread, next(hints, "")
    )


def _name(tags: Mapping[str, str], otherwise: str) -> str:
    return (tags.get("event", "").strip() or otherwise)[:120]


def _currency(tags: Mapping[str, str], options: Options, usual: str) -> str:
    if options.currency is not None:
        return options.currency
    if not (named := tags.get("currency", "").strip()):
        return usual
    if named.lower() == POINTS_CURRENCY:
        return ""
    if not is_currency(named.upper()):
        message = _("“%s” is not a currency’s code, such as VND or USD.") % excerpt(named)
        raise Unclear("wrong_currency", message, ask="currency")
    return named.upper()
