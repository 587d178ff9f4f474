"""Writing in a session's log: lines, taps, undos and corrections."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext_noop

from engine.notation.lines import read_line
from replays.amounts import read_notation
from replays.models import Game
from replays.recorder.taps import Tap, write_tap
from replays.recording import corrections, writing
from replays.recording.dealer import before_the_deal
from replays.recording.edits import Edit
from replays.recording.last_tap import LastTap, last_tap, phones_last_tap
from replays.recording.queue import count_undone_game
from replays.records import PHONE
from replays.store.chain import Sent, appending
from tournaments.models import Session, Table
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions.changes import (
    accepted_seq,
    changing,
    log_change,
    refresh,
    reseat_for_the_round,
    writing_in,
)
from tournaments.sessions.phone_limits import (
    check_phone_may_change,
    phone_may_set_rules,
)
from tournaments.tables import checks
from tournaments.tables.seats import LineUp, check_correction

_SETS_THE_TABLE = re.compile(r"\s*(\[\s*(rules|stake)|seats)\s", re.IGNORECASE)


def record_line(*, session: Session, text: str, author: str, sent: Sent | None = None) -> None:
    """Adds exactly this line, and any passes that `[Passes "implied"]` says it implies."""
    with writing_in(session, author, sent) as writer:
        writer.write(read_notation(read_line, text, session.currency))


def record_tap(
    *, session: Session, tap: Tap, author: str, by_official: bool, sent: Sent | None = None
) -> None:
    if tap.is_undo and by_official:
        undo_last(session=session, author=author, sent=sent)
    elif tap.is_undo:
        with _going_back(session, author) as table:
            choose = partial(undoable, table=table, by_official=False)
            writing.undo(log=session.log, author=author, sent=sent, choose=choose)
            _keep_rotating(session, author)
    elif by_official and _SETS_THE_TABLE.match(tap.text):
        _record_before_the_deal(session, tap, author, sent)
    else:
        with writing_in(session, author, sent, by_official=by_official) as writer:
            write_tap(writer, tap, by_official=by_official)


def undoable(game: Game, table: Table | None, *, by_official: bool) -> LastTap:
    """What an undo would take back from the log whose last game this is."""
    if by_official:
        # The round would only write its own change of seats again.
        changes = table and table.changes.filter(from_game=game.number + game.over)
        return last_tap(game, past_seats=bool(changes))
    writing.check_open(game.log)
    checks.check_phone_may_record(table)
    return phones_last_tap(game, accepted=accepted_seq(table))


def correct_game(
    *, session: Session, number: int, edit: Edit, author: str, reason: str, sent: Sent | None = None
) -> None:
    with _going_back(session, author) as table:
        if by_phone := author.startswith(PHONE):
            check_phone_may_change(session, rules=False, seats=edit.onward)
        before = LineUp.of(table) if table else None
        players = before.everybody() if before else set()
        corrections.correct_game(
            log=session.log,
            number=number,
            edit=edit,
            author=author,
            reason=reason,
            sent=sent,
            own_rules=by_phone and phone_may_set_rules(session),
        )
        enrol_newcomers(session)
        if before:
            check_correction(before, players)
        log_change(
            session, author, gettext_noop("Corrected game {number} of {session}"), number=number
        )


def undo_last(*, session: Session, author: str, reason: str = "", sent: Sent | None = None) -> None:
    """An official takes back the last tap, which reopens a closed session."""
    with _going_back(session, author) as table:
        choose = partial(undoable, table=table, by_official=True)
        writing.undo(log=session.log, author=author, reason=reason, sent=sent, choose=choose)
        _keep_rotating(session, author)
        log_change(session, author, gettext_noop("Undid the last entry of {session}"))


def _record_before_the_deal(session: Session, tap: Tap, author: str, sent: Sent | None) -> None:
    with changing(session):
        # Taking the deal back adds an event, so what the sender saw is checked first.
        with appending(session.log, author, sent) as chain:
            writing.check_open(chain.log)
        with before_the_deal(session.log, author):
            sent = sent and sent._replace(seq=session.log.seq)
            with writing_in(session, author, sent) as writer:
                write_tap(writer, tap, by_official=True)


def _keep_rotating(session: Session, author: str) -> None:
    if session.log.rotation:
        count_undone_game(log=session.log, author=author)


@contextmanager
def _going_back(session: Session, author: str) -> Iterator[Table | None]:
    with changing(session) as table:
        yield table
        refresh(session)
        reseat_for_the_round(session, table, author)
