"""A stretch of a log as the rows of a score sheet, read from what is stored of each game."""

import json
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from engine.events import Player
from engine.scoring.outcome import Outcome
from engine.scoring.payouts import transfers_so_far
from replays.reading.grid import Cell, Mark, cells
from replays.records import Kind, StoredGame, StoredLog
from replays.store.open_games import watching
from replays.store.sheets import Sheet, stored_lines
from replays.store.snapshots import dump_outcome, load_outcome


class Correction(NamedTuple):
    author: str
    of_this_game: bool
    """Otherwise it was made to an earlier game, and reached this one."""


class Row(NamedTuple):
    """A game. It holds all that its HTML rests on, and so can be that HTML's key."""

    number: int
    cells: tuple[Cell, ...]
    marks: tuple[Mark, ...]
    corrections: tuple[Correction, ...]
    outcome: str
    """As JSON."""
    in_points: bool
    over: bool

    @property
    def all_marks(self) -> set[Mark]:
        return {*self.marks, *(mark for cell in self.cells for mark in cell.marks)}


def rows_of(log: StoredLog, first: int, last: int) -> list[Row]:
    corrections = _corrections(log, first, last)
    return [_row(*game, tuple(corrections[game[0]])) for game in log.results(first, last)]


def row_in_progress(last: StoredGame) -> list[Row]:
    """One row if the log's last game has run up chops, side payments or penalties, or else none."""
    if last.over:
        return []
    with watching(last) as sheet:
        game = sheet.table.game
        if not (game and (paid := transfers_so_far(game))):
            return []
        outcome = replace(Outcome.of(game), transfers=paid, findings=())
    return [_row(last.number, last.text, json.dumps(dump_outcome(outcome)), False, ())]


def on_the_sheet(sheet: Sheet) -> tuple[object, ...]:
    """All that the deal and the plays of a game can change there."""
    game, setup = sheet.table.game, sheet.table.setup
    run_up = transfers_so_far(game) if game and not game.over else ()
    return sheet.number + sheet.over, setup.seats, setup.rules, setup.stake, run_up


def points_scored(log: StoredLog, *, before: int | None = None) -> dict[Player, Decimal]:
    """The part of each total that is points, which nobody owes."""
    return log.totals(until=before - 1 if before else None, only_points=True)


def is_all_in_points(log: StoredLog) -> bool:
    return not log.has_money()


@lru_cache(maxsize=6000)
def _row(
    number: int, text: str, stored: str, has_bomb: bool, corrections: tuple[Correction, ...]
) -> Row:
    outcome = load_outcome(json.loads(stored))
    own = cells(outcome, (line.event for line in stored_lines(text)))
    marks = {
        # A bomb that cost nobody anything is stored only as a fact about the game.
        Mark.CHOP: has_bomb
        and outcome.voided is None
        and not any(Mark.CHOP in cell.marks for cell in own),
        Mark.CORRECTED: any(each.of_this_game for each in corrections),
        Mark.FINDING: bool(outcome.findings),
    }
    shown = tuple(mark for mark in marks if marks[mark])
    return Row(number, own, shown, corrections, stored, outcome.setup.rules.in_points, outcome.over)


def _corrections(log: StoredLog, first: int, last: int) -> dict[int, dict[Correction, None]]:
    events = log.find_events(first_game=first - 1, last_game=last, kinds=[Kind.CORRECTION])
    found: dict[int, dict[Correction, None]] = defaultdict(dict)
    began_at: dict[int, int] = {}
    for game, batch, author in sorted((e.game, e.batch, e.author) for e in events):
        found[game][Correction(author, began_at.setdefault(batch, game) == game)] = None
    return found
