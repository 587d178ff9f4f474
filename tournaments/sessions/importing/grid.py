"""A grid, with a column for each player and a row for each game, as evenings in the notation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.events import Line, NewGame, Scores, Seats, Tag
from engine.messages.wording import plain
from engine.notation.lines import make_seats, make_tag, read_line
from engine.notation.names import tidy_name
from engine.notation.text import clean, excerpt
from engine.rules.rule_set import Rules
from engine.spelling import bare, folded
from replays.amounts import read_amount, smallest_unit
from replays.errors import Declined, in_words
from tournaments.common.tables.cells import Cell, Kind, Row, Sheet, letter
from tournaments.common.tables.choosing import Layout
from tournaments.sessions.importing.dates import DAY_AND_MONTH, grid_dates
from tournaments.sessions.importing.grid_layout import (
    DATE_IN_TEXT,
    EXPONENT,
    Role,
    is_figure,
    is_tag,
)
from tournaments.sessions.importing.options import Options, Unclear
from tournaments.sessions.importing.sums import Run, added

POINTS = "payout=points"
_TOTAL = re.compile(r"(tong|cong|total|sub-? ?total|grand total|sum)s?\b")
_SAT_OUT = re.compile(r"[-–—x/.]*|nghi|vang|out")
_ONE_MARK = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_DECIMAL = re.compile(r"\d([.,])(?:\d{1,2}|\d{4})(?![\d.,])")
_UNIT = re.compile(r"(đơn vị|don vi|đvt|units?)\b")
_THOUSANDS = re.compile(
    rf"\b(nghìn|nghin|ngàn|thousands?|x ?1[.,]?000)\b|\(k\)|{_UNIT.pattern}.*(000|\b1?k\b|triệu)"
)
_LONGEST_NOTE = 500
_MOST_NAMED = 20


class GridGame(NamedTuple):
    line: int
    day: date | None
    scores: dict[str, Decimal]
    in_points: bool
    note: str


def tags_in(sheet: Sheet) -> dict[int, Tag]:
    """By line."""
    tags = {}
    for row in filter(is_tag, sheet.rows):
        with _at(row):
            event = read_line(*row.filled.values()).event
        if isinstance(event, Tag):
            tags[row.line] = event
    return tags


class Grid:
    """Every filled cell ends up in a game, in a total that was checked, or in `left_out`."""

    def __init__(self, sheet: Sheet, layout: Layout, options: Options, currency: str) -> None:
        self._options, self._currency = options, currency
        self._roles: Mapping[int, str] = layout.columns or {}
        self._header = next(row for row in sheet.rows if row.line == layout.header)
        self._players = self._names()
        self._tags = tags_in(sheet)
        self.games: list[GridGame] = []
        self.left_out: list[tuple[int, str]] = []
        self.notes: list[tuple[int, str]] = []
        self._numbered: set[int] = set()
        """The lines of the games that have a number."""
        self._answered: set[int] = set()
        """The last rows that `last_row` has settled."""
        self._totalled = 0
        """How many games stand above the last totals row."""
        rows = [row for row in sheet.rows if row.line != layout.header]
        used = [row for row in rows if row.line not in options.skip]
        self._mark = options.decimal_mark or self._decimal_mark(used)
        self._days = self._dates(rows)
        self.words = {
            row.line: " ".join(row.filled.values())
            for row in used
            if not (is_tag(row) or self._has_scores(row))
        }
        """The titles, headings and remarks, by line."""
        self._firsts = {
            row.line: next(iter(row.filled.values())) for row in used if row.line in self.words
        }
        self._ends = self._last_rows(rows)
        self._read(rows)
        self._check_for_totals({row.line for row in sheet.rows})
        self._check_sums()
        self._check_unit()

    def title(self, day: date | None) -> str:
        """The first title that is not of another day, or else that day's heading."""
        for line, text in self._firsts.items():
            is_title = line < self._header.line and not _UNIT.match(folded(text))
            if self._days[line] == day if line in self._days else is_title:
                return text
        return ""

    def evenings(self) -> dict[date | None, list[GridGame]]:
        found = defaultdict(list)
        for game in self.games:
            found[game.day].append(game)
        return found

    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        for n in sorted(n for n, role in self._roles.items() if role == Role.PLAYER):
            cell = self._header.cell(n)
            if not cell.text or cell.kind not in (Kind.TEXT, Kind.NUMBER):
                raise self._bad_columns(_("Column %s has no name in the header row.") % letter(n))
            with _at(self._header, n):
                name = tidy_name(" ".join(cell.text.split()))
            if folded(name) in map(folded, names.values()):
                raise self._bad_columns(_("Two columns are headed “%s”.") % name)
            names[n] = name
        if len(names) < 2:
            raise self._bad_columns(_("Choose at least two columns of players’ scores."))
        if list(self._roles.values()).count(Role.DATE) > 1:
            raise self._bad_columns(_("Only one column can be the date."))
        return names

    def _bad_columns(self, message: str) -> Unclear:
        return Unclear("choose_columns", message, line=self._header.line, ask="columns")

    def _text(self, row: Row, role: Role) -> str:
        return " ".join(text for n, text in row.filled.items() if self._roles.get(n) == role)

    def _has_scores(self, row: Row) -> bool:
        cells = map(row.cell, self._players)
        return row.line > self._header.line and any(
            is_figure(cell) or cell.kind in (Kind.ERROR, Kind.FORMULA) for cell in cells
        )

    def _repeats_header(self, row: Row) -> bool:
        return all(folded(row.cell(n).text) == folded(name) for n, name in self._players.items())

    def _is_labelled_total(self, row: Row) -> bool:
        labels = [self._text(row, Role.GAME) or self._text(row, Role.NOTE)]
        return any(_TOTAL.match(bare(text)) for text in (*labels, self._text(row, Role.DATE)))

    def _dates(self, rows: Sequence[Row]) -> dict[int, date]:
        """From the date column, or else from a title or a heading between the games."""
        texts = self._date_texts(rows)
        if not self._options.date:
            return grid_dates(texts, self._options)
        if len(set(texts.values())) > 1:
            note = _("The file has several dates. The one that you gave makes them one evening.")
            self.notes.append((min(texts), note))
        return {}

    def _date_texts(self, rows: Sequence[Row]) -> dict[int, str]:
        texts, partial = {}, {}
        in_column: dict[int, str] = {}
        left_out: dict[int, str] = {}
        scored = []
        for row in rows:
            text = self._text(row, Role.DATE)
            words = "" if self._has_scores(row) else bare(" | ".join(row.filled.values()))
            if self._is_labelled_total(row) or self._repeats_header(row):
                continue
            if row.line in self._options.skip:
                if self._has_scores(row) and re.search(r"\d", text):
                    left_out = {row.line: text}
            elif is_tag(row):
                if (tag := self._tags[row.line]).name.lower() == "date":
                    texts[row.line] = tag.value
            elif self._has_scores(row):
                # A game that is left out still dates those under it.
                in_column |= {row.line: text} if text else left_out
                left_out = {}
                scored.append(row.line)
            elif found := DATE_IN_TEXT.search(words):
                texts[row.line] = found[0]
            elif row.line > self._header.line and re.search(r"\d[-./]\d", text):
                texts[row.line] = text
            elif found := DAY_AND_MONTH.search(words):
                partial[row.line] = found[0]
        scored = scored or [0]
        # Under the last game it is the day of signing. Over a dated game it says nothing new.
        first = scored[0] if scored[0] in in_column else 0
        if any(line < scored[0] for line in texts) or not any(
            scored[0] < line < scored[-1] for line in (*texts, *partial, *in_column)
        ):
            # Such a title dates nothing: another does, or the whole date will be asked for.
            partial = {line: text for line, text in partial.items() if line > scored[0]}
        dated = {n: text for n, text in (texts | partial).items() if first < n < scored[-1]}
        return dict(sorted((dated | in_column).items()))

    def _decimal_mark(self, rows: Sequence[Row]) -> str | None:
        cells = (row.cell(n) for row in rows if self._has_scores(row) for n in self._players)
        found = (_DECIMAL.search(cell.text) for cell in cells if cell.kind is Kind.TEXT)
        marks = {each[1] for each in found if each}
        return marks.pop() if len(marks) == 1 else None

    def _read(self, rows: Sequence[Row]) -> None:
        day, in_points = None, self._options.points
        scored = [row.line for row in rows if self._has_scores(row)]
        above = []
        for row in rows:
            day = self._days.get(row.line, day)
            tag = self._tags.get(row.line)
            if row.line in self._options.skip:
                self._leave_out(row)
            elif tag and tag.name == "Rules":
                in_points = self._options.points or Rules.parse(tag.value).in_points
            elif tag and tag.name.lower() in ("id", "currency", "event", "money", "date"):
                continue
            elif not self._has_scores(row):
                if scored and self._header.line < row.line < scored[-1]:
                    self._check_is_no_header(row)
                self._leave_out(row)
            elif self._options.rows.get(str(row.line)) == "totals":
                self._totalled = len(self.games)
                self._leave_out(row)
            elif self._is_labelled_total(row):
                if self.games and self.games[-1].day == day:
                    self._check_total(row, self._sums())
                else:
                    above.append((row, day, list(self._sums())))
            else:
                game = GridGame(row.line, day, self._scores(row), in_points, self._note(row))
                if self._is_unlabelled_total(row, game, is_last=row.line in self._ends):
                    self._check_total(row, self._sums())
                else:
                    self._add(row, game)
        if not self.games:
            raise Unclear("no_game", _("There are no games under the header row."), ask="header")
        evenings = self.evenings()
        for row, day, sums in above:
            self._check_total(row, [self._added(evenings[day]), self._added(self.games), *sums])
        self.left_out.sort()

    def _check_for_totals(self, filled: set[int]) -> None:
        """A row with no number, at either end of its games or beside a blank row, may be totals."""
        whole = self.games if len(self.evenings()) > 1 else []
        for games in (*self.evenings().values(), whole):
            one_lacks_number = len(games) > 1 == sum(g.line not in self._numbered for g in games)
            above, block = Run(), Run()
            for index, game in enumerate(games):
                line, is_end = game.line, index in (0, len(games) - 1)
                is_apart = games is not whole and not {line - 1, line + 1} <= filled
                answered = str(line) in self._options.rows or line in self._answered
                runs = (above, block) if index else (Run(each.scores for each in games[1:]),)
                is_open = (is_end or is_apart) and not (answered or line in self._numbered)
                if is_open and (
                    (is_end and one_lacks_number)
                    or any(run.may_add_up_to(game.scores) for run in runs)
                ):
                    message = _(
                        "This row may be the totals of other rows. Is it a game, or the totals?"
                    )
                    raise Unclear("game_or_totals", message, line=line, ask="rows")
                block = block if index and games[index - 1].line == line - 1 else Run()
                above.add(game.scores)
                block.add(game.scores)

    def _check_unit(self) -> None:
        for line, text in self.words.items():
            if _THOUSANDS.search(folded(text)) and not (
                self._options.stake or self._options.points
            ):
                message = _("The sheet says “%s”. Say what 1 in it is worth.") % excerpt(text)
                raise Unclear("choose_stake", message, line=line, ask="stake")

    def _last_rows(self, rows: Sequence[Row]) -> set[int]:
        """The last with scores, of each evening."""
        last, day = {}, None
        for row in rows:
            day = self._days.get(row.line, day)
            if self._has_scores(row) and row.line not in self._options.skip:
                last[day] = row.line
        return set(last.values())

    def _check_is_no_header(self, row: Row) -> None:
        words = [n for n in self._players if not _SAT_OUT.fullmatch(bare(row.cell(n).text))]
        if len(words) > 1 and not self._repeats_header(row):
            message = _(
                "This row has words where scores belong. If it names other players,"
                " give each player a column of their own."
            )
            raise Unclear("bad_row", message, line=row.line, ask="skip")

    def _leave_out(self, row: Row, columns: Sequence[int] | None = None) -> None:
        cells = row.filled if columns is None else {n: row.filled[n] for n in columns}
        if cells:
            text = " · ".join(text[:_LONGEST_NOTE] for text in cells.values())
            self.left_out.append((row.line, text))

    def _note(self, row: Row) -> str:
        with _at(row):
            return clean(" ".join(self._text(row, Role.NOTE).split()))

    def _scores(self, row: Row) -> dict[str, Decimal]:
        scores = {}
        for n, name in self._players.items():
            if not _SAT_OUT.fullmatch(bare(row.cell(n).text)):
                with _at(row, n):
                    scores[name] = self._amount(row.cell(n))
        return scores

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

    def _sums(self) -> Iterator[dict[str, Decimal]]:
        """What a totals row may add up: this evening, all since the last such row, or all."""
        evening = [game for game in self.games if game.day == self.games[-1].day]
        return map(self._added, (evening, self.games[self._totalled :], self.games))

    def _added(self, games: Sequence[GridGame]) -> dict[str, Decimal]:
        return added((game.scores for game in games), self._players.values())

    def _is_unlabelled_total(self, row: Row, game: GridGame, *, is_last: bool) -> bool:
        label = self._text(row, Role.GAME)
        if re.search(r"\d", label):
            self._numbered.add(row.line)
            return False
        if self._options.rows.get(str(row.line)) == "game":
            return False
        lacks_number = 0 < len(self._numbered) == len(self.games)
        if not (label or is_last or lacks_number):
            return False
        figures = {name: game.scores.get(name, Decimal(0)) for name in self._players.values()}
        adds_up = (
            len(self.games) > 1
            and (self.games[-2].day == game.day or row.line == max(self._ends))
            and any(figures.values())
            and figures in self._sums()
        ) or bool(label and figures in self._sums())
        if adds_up and (label or lacks_number):
            return True
        if label:
            message = _("“%s” is neither a game’s number nor a total of the games above it.")
            raise Unclear("bad_row", message % excerpt(label), line=row.line, ask="skip")
        if not (is_last and (adds_up or lacks_number)):
            return False
        if self._options.last_row is None:
            message = _("This last row has no game’s number. Is it a game, or the totals?")
            raise Unclear("game_or_totals", message, line=row.line, ask="last_row")
        self._answered.add(row.line)
        return self._options.last_row == "totals"

    def _check_total(self, row: Row, candidates: Iterable[Mapping[str, Decimal]]) -> None:
        unsaved = [n for n in row.filled if row.cell(n).kind is Kind.FORMULA]
        given = self._scores(
            row._replace(
                cells=tuple(Cell() if n in unsaved else c for n, c in enumerate(row.cells))
            )
        )
        wrong = min(
            ([(n, given[n], sums[n]) for n in given if given[n] != sums[n]] for sums in candidates),
            key=len,
        )
        if wrong:
            name, written, due = wrong[0]
            message = _(
                "The total of %(name)s is given as %(given)s, but the games add up to %(due)s."
            )
            facts = {"name": name, "given": plain(written), "due": plain(due)}
            raise Unclear("wrong_total", message % facts, line=row.line, ask="skip")
        self._totalled = len(self.games)
        note = _("These totals agree with the games.")
        if set(unsaved) & set(self._players):
            note = _(
                "These totals are formulas that were saved with no result, and were not checked."
            )
        self.notes.append((row.line, note))
        self._leave_out(row)

    def _add(self, row: Row, game: GridGame) -> None:
        with _at(row):
            make_seats(tuple(game.scores))
        if self._days and game.day is None:
            message = _("This game has no date, and later ones do.")
            raise Unclear("bad_date", message, line=row.line, ask="skip")
        if row.hidden:
            self.notes.append((row.line, _("This row is hidden, and is imported like the others.")))
        long_note = len(game.note) > _LONGEST_NOTE
        self.games.append(game._replace(note="") if long_note else game)
        unused = (None, Role.NOTE) if long_note else (None,)
        self._leave_out(row, [n for n in row.filled if self._roles.get(n) in unused])

    def _check_sums(self) -> None:
        wrong = [game for game in self.games if sum(game.scores.values()) and not game.in_points]
        if not wrong:
            return
        first, lines = wrong[0], [game.line for game in wrong]
        message = _("These scores add up to %s, and payments must add up to zero.")
        words = [message % plain(sum(first.scores.values(), Decimal(0)))]
        if others := ", ".join(map(str, lines[1:_MOST_NAMED])):
            words.append(_("Other rows that do not add up: %s.") % others)
        if are_points := 2 * len(wrong) > len(self.games):
            words.append(_("If the sheet is of points, import it as points."))
        ask = "points" if are_points else "skip"
        raise Unclear("scores_not_zero", " ".join(words), line=first.line, lines=lines, ask=ask)


def notation(games: Sequence[GridGame], stake: str | None) -> Iterator[tuple[int, Line]]:
    """One evening's lines, each with the row that it comes from."""
    first, in_points = games[0], False
    seats: tuple[str, ...] = ()
    if first.day:
        yield first.line, Line(Tag("Date", first.day.isoformat()))
    if stake:
        yield first.line, Line(make_tag("Stake", stake))
    for number, game in enumerate(games, 1):
        yield game.line, Line(NewGame(number))
        if game.in_points != in_points:
            yield game.line, Line(make_tag("Rules", POINTS if game.in_points else "classic"))
        if tuple(game.scores) != seats:
            yield game.line, Line(Seats(tuple(game.scores)))
        seats, in_points = tuple(game.scores), game.in_points
        yield game.line, Line(Scores(seats, tuple(game.scores.values())), game.note or None)


@contextmanager
def _at(row: Row, column: int | None = None) -> Iterator[None]:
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
