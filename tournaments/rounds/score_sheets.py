"""Keying in a paper score sheet: a line for each game, with a number for each seat."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.events import Line
from engine.notation.decoding import rows
from engine.notation.text import excerpt
from engine.notation.writer import write_line
from replays.amounts import read_notation
from replays.errors import Behind, Declined, in_words
from replays.reading.games import last_game
from replays.recorder.taps import Tap
from replays.recording.writing import close_log, reopen_log
from replays.records import StoredGame
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry
from tournaments.common.versions import refresh_sessions
from tournaments.models import Session
from tournaments.rounds.changing import changing
from tournaments.rounds.sheet_rows import Reading, Unclear, is_numbers, read_row
from tournaments.sessions.recording import record_tap
from tournaments.tables.checks import table_of
from tournaments.tables.progress import Done, note_game_in_hand, set_last_game
from tournaments.tables.seats import LineUp, bring_into_step

MAX_SHEET = 20_000
_NO_LIMIT = 2**31 - 1


def key_in(
    *,
    session: Session,
    text: str,
    seq: int,
    late: bool = False,
    unclear_as: Reading = "",
    author: str,
) -> None:
    """All of the lines, or none. One that is not numbers is read as the notation.

    With `late`, the games were played in time, though the table has been stopped since.
    `unclear_as` answers `Unclear`, for every row that could be read in two ways.
    """
    written = [row for _number, row in rows(text) if row.strip()]
    if not written:
        raise Declined("syntax", _("Type at least one game."))
    table = table_of(session)
    assert table, "Only a tournament's tables have score sheets."
    with changing(table.round.tournament, author, even_if_finished=True) as log:
        line_up = LineUp.of(table)
        if line_up.log.seq != seq:
            raise Behind(line_up.log.seq)
        goes_on = late or awaits_its_sheet(line_up) or not line_up.done
        with _ignoring_the_clock(line_up, session, author) if goes_on else nullcontext():
            for row in written:
                _key_in_line(session, row, unclear_as, author)
        if late and line_up.done:
            log(
                gettext_noop("Added games to table {number} of {event} after it had stopped."),
                number=table.number,
            )


def awaits_its_sheet(line_up: LineUp) -> bool:
    """Whether the table was closed before any game of its had been keyed in."""
    return line_up.done is Done.CLOSED and not line_up.progress.over


@contextmanager
def _ignoring_the_clock(line_up: LineUp, session: Session, author: str) -> Iterator[None]:
    """Neither the clock nor the end of the round stops a sheet halfway: its games are over."""
    table, closed = line_up.table, line_up.log.closed
    note_game_in_hand(table, line_up.log)
    in_hand = table.last_game
    set_last_game(table, _NO_LIMIT)
    reopen_log(log=session.log, author=author)
    bring_into_step(table, author)
    yield
    set_last_game(table, in_hand and max(in_hand, session.log.games.filter(over=True).count()))
    if closed:
        close_log(log=session.log, author=author)
    bring_into_step(table, author)
    refresh_sessions(table=table)


def _key_in_line(session: Session, row: str, unclear_as: Reading, author: str) -> None:
    game = last_game(session.log)
    try:
        with in_words():
            tap = Tap(_as_line(row, game, unclear_as) if is_numbers(row) else row)
        if tap.is_undo:
            raise Declined("syntax", _("To take a game back, use Undo on the table’s session."))
        record_tap(session=session, tap=tap, author=author, by_official=True)
    except Declined as declined:
        facts = {"text": excerpt(row.strip()), "why": declined.message}
        if is_numbers(row):
            facts["game"] = str(game.number + game.over)
            message = _("Game %(game)s, “%(text)s”: %(why)s") % facts
        else:
            message = "“{text}”: {why}".format(**facts)
        if isinstance(declined, Unclear):
            raise Unclear(message, declined.readings) from None
        raise Declined(declined.code, message) from None


def _as_line(row: str, game: StoredGame, unclear_as: Reading) -> str:
    setup, roster = load_carry(game.end).setup, LogRoster(game.log)
    names = tuple(map(roster.name, setup.seats))
    read = partial(read_row, seats=names, rules=setup.rules, unclear_as=unclear_as)
    return write_line(Line(read_notation(read, row, game.log.session.currency)))
