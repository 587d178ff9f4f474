"""A grid, with a column for each player and a row for each game, read into evenings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from engine.messages.wording import plain
from engine.notation.lines import make_seats
from engine.notation.text import excerpt
from engine.rules.rule_set import Rules
from engine.spelling import folded
from replays.amounts import read_amount
from replays.errors import Declined
from tournaments.common.tables.cells import Row, Sheet
from tournaments.common.tables.choosing import Layout
from tournaments.sessions.importing.dates import grid_dates
from tournaments.sessions.importing.grid_columns import Columns, at, tags_in
from tournaments.sessions.importing.grid_dates import date_texts
from tournaments.sessions.importing.grid_games import GridGame
from tournaments.sessions.importing.grid_layout import Role, is_tag
from tournaments.sessions.importing.grid_totals import Totals
from tournaments.sessions.importing.options import Options, Unclear

_UNIT = re.compile(r"(đơn vị|don vi|đvt|units?)\b")
_THOUSANDS = re.compile(
    rf"\b(nghìn|nghin|ngàn|thousands?|x ?1[.,]?000)\b|\(k\)|{_UNIT.pattern}.*(000|\b1?k\b|triệu)"
)
_CURRENCY = re.compile(r"[$£€₫]|\b(?:USD|VN[DĐ]|AUD|CAD|EUR|GBP)\b")
_LONGEST_NOTE = 500
_MOST_NAMED = 20


class Grid:
    """Every filled cell ends up in a game, in a total that was checked, or in `left_out`."""

    def __init__(self, sheet: Sheet, layout: Layout, options: Options, currency: str) -> None:
        self._options, self._columns = options, Columns(sheet, layout, options, currency)
        self._tags = tags_in(sheet)
        self.games: list[GridGame] = []
        self.left_out: list[tuple[int, str]] = []
        self.notes: list[tuple[int, str]] = []
        rows = sheet.rows
        used = [row for row in rows if row.line != layout.header and row.line not in options.skip]
        self._days = self._dates(rows)
        self.words = {
            row.line: " ".join(row.filled.values())
            for row in used
            if not (is_tag(row) or self._columns.has_scores(row))
        }
        """The titles, headings and remarks, by line."""
        self._firsts = {
            row.line: next(iter(row.filled.values())) for row in used if row.line in self.words
        }
        self._totals = Totals(self.games, self._last_rows(rows), self._columns, options)
        self._read(rows)
        self._totals.check_for_totals(self.evenings().values(), {row.line for row in sheet.rows})
        self._check_sums()
        for games in self.evenings().values():
            self._totals.check_not_running(games)
        self._check_unit()
        if currency and options.currency is None:
            self._check_currency(currency)

    def title(self, day: date | None) -> str:
        """The first title that is not of another day, or else that day's heading."""
        for line, text in self._firsts.items():
            is_title = line < self._columns.header.line and not _UNIT.match(folded(text))
            if self._days[line] == day if line in self._days else is_title:
                return text
        return ""

    def evenings(self) -> dict[date | None, list[GridGame]]:
        found = defaultdict(list)
        for game in self.games:
            found[game.day].append(game)
        return found

    def _dates(self, rows: Sequence[Row]) -> dict[int, date]:
        texts = date_texts(rows, self._columns, self._tags, self._options.skip)
        if not self._options.date:
            return grid_dates(texts, self._options)
        if len(set(texts.values())) > 1:
            note = _("The file has several dates. The one that you gave makes them one evening.")
            self.notes.append((min(texts), note))
        return {}

    def _read(self, rows: Sequence[Row]) -> None:
        day, in_points = None, self._options.points
        scored = [row.line for row in rows if self._columns.has_scores(row)]
        above = []
        for row in rows:
            day = self._days.get(row.line, day)
            tag = self._tags.get(row.line)
            if row is self._columns.header:
                continue
            if row.line in self._options.skip:
                self._leave_out(row)
            elif tag and tag.name == "Rules":
                in_points = self._options.points or Rules.parse(tag.value).in_points
            elif tag and tag.name.lower() in ("id", "currency", "event", "money", "date"):
                continue
            elif not self._columns.has_scores(row):
                if scored and self._columns.header.line < row.line < scored[-1]:
                    self._columns.check_is_no_header(row)
                self._leave_out(row)
            elif self._options.rows.get(str(row.line)) == "totals":
                self._totals.draw_line()
                self._leave_out(row)
            elif self._columns.is_labelled_total(row):
                if self.games and self.games[-1].day == day:
                    self._check_total(row, self._totals.sums())
                else:
                    above.append((row, day, list(self._totals.sums())))
            else:
                game = GridGame(
                    row.line, day, self._columns.scores(row), in_points, self._columns.note(row)
                )
                if self._totals.is_unlabelled_total(row, game):
                    self._check_total(row, self._totals.sums())
                else:
                    self._add(row, game)
        if not self.games:
            raise Unclear("no_game", _("There are no games under the header row."), ask="header")
        evenings = self.evenings()
        for row, day, sums in above:
            self._check_total(
                row, [self._totals.add_up(evenings[day]), self._totals.add_up(self.games), *sums]
            )
        self.left_out.sort()

    def _check_total(self, row: Row, candidates: Iterable[Mapping[str, Decimal]]) -> None:
        self.notes.append((row.line, self._totals.check_total(row, candidates)))
        self._leave_out(row)

    def _check_unit(self) -> None:
        for line, text in self.words.items():
            if _THOUSANDS.search(folded(text)) and not (
                self._options.stake or self._options.points
            ):
                message = _("The sheet says “%s”. Say what 1 in it is worth.") % excerpt(text)
                raise Unclear("choose_stake", message, line=line, ask="stake")

    def _check_currency(self, currency: str) -> None:
        for line, text in self.words.items():
            try:
                for sign in _CURRENCY.findall(text):
                    read_amount(f"1 {sign}", currency)
            except Declined:
                message = _("The sheet says “%s”. Choose its currency.") % excerpt(text)
                raise Unclear("wrong_currency", message, line=line, ask="currency") from None

    def _last_rows(self, rows: Sequence[Row]) -> set[int]:
        """The last with scores, of each evening."""
        last, day = {}, None
        for row in rows:
            day = self._days.get(row.line, day)
            if self._columns.has_scores(row) and row.line not in self._options.skip:
                last[day] = row.line
        return set(last.values())

    def _leave_out(self, row: Row, columns: Sequence[int] | None = None) -> None:
        cells = row.filled if columns is None else {n: row.filled[n] for n in columns}
        if cells:
            text = " · ".join(text[:_LONGEST_NOTE] for text in cells.values())
            self.left_out.append((row.line, text))

    def _add(self, row: Row, game: GridGame) -> None:
        with at(row):
            make_seats(tuple(game.scores))
        if self._days and game.day is None:
            message = _("This game has no date, and later ones do.")
            raise Unclear("bad_date", message, line=row.line, ask="skip")
        if row.hidden:
            self.notes.append((row.line, _("This row is hidden, and is imported like the others.")))
        long_note = len(game.note) > _LONGEST_NOTE
        self.games.append(game._replace(note="") if long_note else game)
        unused = (None, Role.NOTE) if long_note else (None,)
        self._leave_out(row, [n for n in row.filled if self._columns.roles.get(n) in unused])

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
