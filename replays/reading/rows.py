"""A stretch of a log as the rows of a score sheet, read from what is stored of each game."""

import json
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from engine.events import Player
from engine.scoring.outcome import Outcome
from engine.scoring.payouts import transfers_so_far
from replays.fields import AmountSum
from replays.models import Event, Game, Log, Score
from replays.reading.grid import Cell, Mark, cells
from replays.store.open_games import watching
from replays.store.roster import LogRoster
from replays.store.sheets import stored_lines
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


def rows_of(log: Log, first: int, last: int) -> list[Row]:
    games = log.games.filter(over=True, number__range=(first, last)).order_by("number")
    stored = games.values_list("number", "text", Cast("outcome", TextField()), "has_bomb")
    corrections = _corrections(log, first, last)
    return [_row(*game, tuple(corrections[game[0]])) for game in stored]


def row_in_progress(last: Game) -> list[Row]:
    """One row if the log's last game has run up chops, side payments or penalties, or else none."""
    if last.over:
        return []
    with watching(last) as sheet:
        game = sheet.table.game
        if not (game and (paid := transfers_so_far(game))):
            return []
        outcome = replace(Outcome.of(game), transfers=paid, findings=())
    return [_row(last.number, last.text, json.dumps(dump_outcome(outcome)), False, ())]


def points_scored(roster: LogRoster, *, before: int | None = None) -> dict[Player, Decimal]:
    """The part of each total that is points, which nobody owes."""
    scores = Score.objects.filter(participant__in=roster.ids.values(), in_points=True)
    if before:
        scores = scores.filter(game__number__lt=before)
    return dict(scores.values_list("participant__label").annotate(AmountSum("payout")))


def is_all_in_points(log: Log) -> bool:
    return not Score.objects.filter(game__log=log, in_points=False).exists()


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


def _corrections(log: Log, first: int, last: int) -> dict[int, dict[Correction, None]]:
    events = log.events.filter(kind=Event.Kind.CORRECTION, game__range=(first - 1, last))
    found: dict[int, dict[Correction, None]] = defaultdict(dict)
    began_at: dict[int, int] = {}
    for game, batch, author in events.order_by("game", "seq").values_list(
        "game", "batch", "author"
    ):
        found[game][Correction(author, began_at.setdefault(batch, game) == game)] = None
    return found
