"""Keying in a table's games: a number for each seat from a paper sheet, or a line for each play."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Behind, Declined
from replays.reading.games import last_game
from replays.recording.writing import close_log, reopen_log
from replays.records import StoredGame
from replays.store.roster import LogRoster
from replays.store.sheets import is_play, stored_lines
from replays.store.snapshots import load_carry
from tournaments.common.versions import refresh_sessions
from tournaments.models import Session
from tournaments.rounds.changing import changing
from tournaments.rounds.sheet_lines import naming_line, tap_for, typed_lines
from tournaments.rounds.sheet_rows import Reading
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
    """All of the lines, or none. A refusal is a `BadLine`.

    With `late`, the games were played in time, though the table has been stopped since.
    `unclear_as` answers `Unclear`, for every row that could be read in two ways.
    """
    written = typed_lines(text)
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
            for number, row in written:
                _key_in_line(session, number, row, unclear_as, author)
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


def _key_in_line(session: Session, number: int, row: str, unclear_as: Reading, author: str) -> None:
    game, roster = last_game(session.log), LogRoster(session.log)
    with naming_line(number, row, game.number + game.over, roster):
        tap = tap_for(
            row,
            load_carry(game.end).setup,
            roster,
            under_way=is_under_way(game),
            currency=session.currency,
            unclear_as=unclear_as,
        )
        record_tap(session=session, tap=tap, author=author, by_official=True)


def is_under_way(game: StoredGame) -> bool:
    return not game.over and any(map(is_play, stored_lines(game.text)))
