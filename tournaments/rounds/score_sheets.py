"""Keying in a paper score sheet: a line for each game, with a number for each seat."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.decoding import rows
from engine.notation.names import write_name
from engine.notation.text import excerpt
from replays.errors import Behind, Declined, in_words
from replays.reading.games import last_game
from replays.recorder.taps import Tap
from replays.recording.writing import close_log, reopen_log
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry
from tournaments.common.versions import refresh_sessions
from tournaments.models import Session
from tournaments.rounds.changing import changing
from tournaments.sessions.recording import record_tap
from tournaments.tables.checks import table_of
from tournaments.tables.progress import Done, note_game_in_hand, set_last_game
from tournaments.tables.seats import LineUp, bring_into_step

MAX_SHEET = 20_000
_NO_LIMIT = 2**31 - 1
_ONLY_NUMBERS = re.compile(r"[0-9\s,;.\-/]+")


def key_in(*, session: Session, text: str, seq: int, late: bool = False, author: str) -> None:
    """All of the lines, or none. One that is not numbers is read as the notation.

    With `late`, the games were played in time, though the table has been stopped since.
    """
    written = [(number, row) for number, row in rows(text) if row.strip()]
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
                _key_in_line(session, number, row, author)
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


def _key_in_line(session: Session, number: int, row: str, author: str) -> None:
    try:
        with in_words():
            line = _result(row, session) if _ONLY_NUMBERS.fullmatch(row) else row
        tap = Tap(line)
        if tap.is_undo:
            raise Declined("syntax", _("To take a game back, use Undo on the table’s session."))
        record_tap(session=session, tap=tap, author=author, by_official=True)
    except Declined as declined:
        facts = {"line": number, "text": excerpt(row.strip()), "why": declined.message}
        raise Declined(declined.code, _("Line %(line)d, “%(text)s”: %(why)s") % facts) from None


def _result(row: str, session: Session) -> str:
    setup, roster = load_carry(last_game(session.log).end).setup, LogRoster(session.log)
    names = [write_name(roster.name(player)) for player in setup.seats]
    figures = re.findall("[0-9]+", row)
    numbers = [int(n[:9]) for n in (figures[0] if len(figures) == 1 else figures)]
    if len(numbers) != len(names):
        message = _("Give one number for each of the %(count)d seats: %(players)s.")
        players = ", ".join(map(roster.name, setup.seats))
        raise Declined("bad_result", message % {"count": len(names), "players": players})
    ranked = sorted(zip(numbers, names, strict=True), key=lambda seat: seat[0])
    read = _by_cards_left if setup.rules.ending == "first_out" else _by_place
    return "Result " + ", ".join(read(ranked))


def _by_place(ranked: Sequence[tuple[int, str]]) -> list[str]:
    if [place for place, _name in ranked] != list(range(1, len(ranked) + 1)):
        message = _("Use each place from 1 to %(count)d once.") % {"count": len(ranked)}
        raise Declined("bad_result", message)
    return [name for _place, name in ranked]


def _by_cards_left(ranked: Sequence[tuple[int, str]]) -> list[str]:
    if [left for left, _name in ranked].count(0) != 1:
        raise Declined("bad_result", _("Give each seat’s cards left, with 0 for the winner."))
    return [f"{name} ({left})" if left else name for left, name in ranked]
