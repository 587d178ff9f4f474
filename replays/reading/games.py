"""Reading a log. With `hide_cards`, a game in progress shows only what the table can see."""

from collections.abc import Iterator

from engine.events import Line
from engine.play.secrecy import WITHHELD, face_down
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from engine.scoring.report import Json, report
from replays.language import gettext
from replays.records import StoredGame, StoredLog
from replays.store.line_length import write_to_fit
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, portable_lines, stored_lines
from replays.store.snapshots import load_carry, load_outcome


def last_game(log: StoredLog) -> StoredGame:
    return log.last_game()


def outcome_of(game: StoredGame, *, hide_cards: bool) -> Outcome | None:
    """None for a log that has tags or seats, but no game yet."""
    if game.outcome:
        return load_outcome(game.outcome)
    return Sheet.of(game, hide_cards=hide_cards).outcome


def next_setup(game: StoredGame) -> Setup | None:
    return load_carry(game.end).setup if game.over else None


def log_report(log: StoredLog, *, hide_cards: bool) -> Json:
    """`games`, `totals` and `next`, as `check --json` would give them for the export."""
    games = log.games_between()
    outcomes = [o for game in games if (o := outcome_of(game, hide_cards=hide_cards))]
    return report(outcomes, next_setup(games[-1]), LogRoster(log).wording.citing_lines())


def written(text: str, roster: LogRoster) -> list[str]:
    """Stored lines with the names put in."""
    return [write_to_fit(line, roster.name) for line in stored_lines(text)]


def export(log: StoredLog, *, hide_cards: bool) -> Iterator[str]:
    """The log as it now stands, a game at a time."""
    games = log.games_between()
    roster = LogRoster(log)
    for game in games:
        lines = portable_lines(game)
        if hide_cards and not game.over:
            lines = list(map(_hidden, lines))
        text = "".join(f"{write_to_fit(line, roster.name)}\n" for line in lines)
        yield ("\n" if game.number > 1 else "") + text


def _hidden(line: Line) -> Line:
    event, comment = face_down(line)
    return Line(event, gettext(WITHHELD) if comment == WITHHELD else comment)
