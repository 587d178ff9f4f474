"""What a sheet would record, shown while it is typed. Nothing is locked, and nothing is saved."""

from copy import copy
from typing import NamedTuple

from engine.cards import Cards
from engine.events import Line, NewGame, Pass, Play, Result, Scores
from engine.play.game import Game
from replays.reading.sentences import named, sentence
from replays.recorder.taps import write_tap
from replays.recording.writing import LogWriter
from replays.store.chain import Chain
from replays.store.roster import LogRoster
from tournaments.rounds.sheet_lines import BadLine, naming_line, tap_for, typed_lines
from tournaments.tables.board import TableState

_LINES_SHOWN = 120


class Read(NamedTuple):
    line: int
    game: int
    passed: list[str]
    """Who is taken to have passed before it."""
    said: list[str]


class Seat(NamedTuple):
    name: str
    cards: int
    to_play: bool


class Checked(NamedTuple):
    lines: list[Read]
    """The last of those that could be read."""
    refused: BadLine | None
    unchecked_from: int | None
    """The game from which the round changes the seats, which only saving does."""
    seats: list[Seat]
    """Empty unless a game is under way."""
    top: Cards
    """What the next play has to beat."""


def check_sheet(state: TableState, text: str) -> Checked:
    log = copy(state.session.log)
    roster = LogRoster(log)
    writer = LogWriter(Chain(log, "", roster))
    reseated = min((change.from_game for change in state.changes_shown), default=None)
    lines, refused, unchecked_from = [], None, None
    for number, row in typed_lines(text):
        before = writer.sheet
        game, known = before.number + before.over, len(before.lines)
        if reseated and game >= reseated:
            unchecked_from = reseated
            break
        try:
            with naming_line(number, row, game, roster):
                facts = before.table.setup, roster
                tap = tap_for(
                    row, *facts, under_way=before.under_way, currency=state.session.currency
                )
                write_tap(writer, tap, by_official=True)
        except BadLine as bad:
            refused = bad
            break
        lines.append(_read(number, writer, known if writer.sheet is before else 0))
    # A refused play leaves the passes that it implied on the sheet.
    playing = writer.sheet.table.game if writer.sheet.under_way and not refused else None
    return Checked(lines[-_LINES_SHOWN:], refused, unchecked_from, *_table(playing, roster))


def _read(number: int, writer: LogWriter, known: int) -> Read:
    sheet, name = writer.sheet, writer.roster.name
    added = [line for line in sheet.lines[known:] if not isinstance(line.event, NewGame)]
    if sheet.over and added and not isinstance(added[-1].event, Result | Scores):
        game = sheet.table.game
        if game and game.finish.by and game.finish.line >= sheet.first_line + known:
            order = game.finish.ranking.order
            added.append(Line(Result(order, tuple(map(game.finish.cards_left.get, order)))))
    implied = any(isinstance(line.event, Play) for line in added)
    passed = [line.event for line in added if implied and isinstance(line.event, Pass)]
    said = [line for line in added if line.event not in passed]
    sentences = list(map(sentence, named(said, name)))
    return Read(number, sheet.number, [name(each.player) for each in passed], sentences)


def _table(game: Game | None, roster: LogRoster) -> tuple[list[Seat], Cards]:
    if game is None:
        return [], ()
    trick = game.trick
    seats = [Seat(roster.name(p), game.hands.count(p), p == trick.turn) for p in game.seats]
    return seats, trick.top.combination.cards if trick.top and not trick.lead_due else ()
