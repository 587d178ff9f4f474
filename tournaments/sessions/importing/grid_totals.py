"""Telling a grid's totals from its games, and checking them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from engine.messages.wording import plain
from engine.notation.text import excerpt
from tournaments.common.tables.cells import Cell, Kind, Row
from tournaments.sessions.importing.grid_columns import Columns
from tournaments.sessions.importing.grid_games import GridGame
from tournaments.sessions.importing.grid_layout import Role
from tournaments.sessions.importing.options import Options, Unclear
from tournaments.sessions.importing.sums import Run, added, are_running


class Totals:
    def __init__(
        self, games: list[GridGame], ends: set[int], columns: Columns, options: Options
    ) -> None:
        """`games` grows as the grid is read. `ends` are each evening's last row of scores."""
        self._games, self._ends, self._columns, self._options = games, ends, columns, options
        self._numbered: set[int] = set()
        """The lines of the games that have a number."""
        self._answered: set[int] = set()
        """The last rows that `last_row` has settled."""
        self._totalled = 0
        """How many games stand above the last totals row."""
        self._is_checked = False
        """Whether a totals row has added up the games."""

    def draw_line(self) -> None:
        """Under the games so far, which have been totalled."""
        self._totalled = len(self._games)

    def sums(self) -> Iterator[dict[str, Decimal]]:
        """What a totals row may add up: this evening, all since the last such row, or all."""
        evening = [game for game in self._games if game.day == self._games[-1].day]
        return map(self.add_up, (evening, self._games[self._totalled :], self._games))

    def add_up(self, games: Sequence[GridGame]) -> dict[str, Decimal]:
        return added((game.scores for game in games), self._columns.players.values())

    def is_unlabelled_total(self, row: Row, game: GridGame) -> bool:
        label, is_last = self._columns.text(row, Role.GAME), row.line in self._ends
        if self._columns.is_numbered(row):
            self._numbered.add(row.line)
            return False
        if self._options.rows.get(str(row.line)) == "game":
            return False
        lacks_number = 0 < len(self._numbered) == len(self._games)
        if not (label or is_last or lacks_number):
            return False
        figures = {
            name: game.scores.get(name, Decimal(0)) for name in self._columns.players.values()
        }
        adds_up = (
            len(self._games) > 1
            and (self._games[-2].day == game.day or row.line == max(self._ends))
            and any(figures.values())
            and figures in self.sums()
        ) or bool(label and figures in self.sums())
        if adds_up and (label or lacks_number):
            return True
        if label:
            message = _("“%s” is neither a game’s number nor a total of the games above it.")
            raise Unclear("bad_row", message % excerpt(label), line=row.line, ask="rows")
        if not (is_last and (adds_up or lacks_number)):
            return False
        if self._options.last_row is None:
            message = _("This last row has no game’s number. Is it a game, or the totals?")
            raise Unclear("game_or_totals", message, line=row.line, ask="last_row")
        self._answered.add(row.line)
        return self._options.last_row == "totals"

    def check_total(self, row: Row, candidates: Iterable[Mapping[str, Decimal]]) -> str:
        """Returns what to tell the organiser of it."""
        unsaved = [n for n in row.filled if row.cell(n).kind is Kind.FORMULA]
        given = self._columns.scores(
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
        self.draw_line()
        self._is_checked = True
        if set(unsaved) & set(self._columns.players):
            return _(
                "These totals are formulas that were saved with no result, and were not checked."
            )
        return _("These totals agree with the games.")

    def check_not_running(self, games: Sequence[GridGame]) -> None:
        """Added up as games, running totals would count each game many times."""
        is_sure = self._is_checked or self._options.not_running
        if not is_sure and are_running([game.scores for game in games]):
            message = _("These rows look like running totals, and each must be one game’s result.")
            raise Unclear("running_totals", message, line=games[0].line, ask="not_running")

    def check_for_totals(self, evenings: Collection[list[GridGame]], filled: set[int]) -> None:
        """A row with no number, at either end of its games or beside a blank row, may be totals."""
        whole = self._games if len(evenings) > 1 else []
        for games in (*evenings, whole):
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
