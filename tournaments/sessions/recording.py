"""Writing in a session's log: lines, taps, undos and corrections."""

from django.utils.translation import gettext_noop

from engine.notation.lines import read_line
from replays.amounts import read_notation
from replays.recorder import sending
from replays.recorder.taps import Tap
from replays.recording import corrections
from replays.recording.edits import Edit
from replays.records import PHONE
from replays.store.chain import Sent
from tournaments.models import Session
from tournaments.players.attendance import enrol_newcomers
from tournaments.sessions.changes import (
    going_back,
    log_change,
    writing_in,
)
from tournaments.sessions.phone_limits import (
    check_phone_may_change,
    phone_may_set_rules,
)
from tournaments.sessions.scorekeeper import ClubScorekeeper
from tournaments.tables.seats import LineUp, check_correction


def record_line(*, session: Session, text: str, author: str, sent: Sent | None = None) -> None:
    """Adds exactly this line, and any passes that `[Passes "implied"]` says it implies."""
    with writing_in(session, author, sent) as writer:
        writer.write(read_notation(read_line, text, session.currency))


def record_tap(
    *, session: Session, tap: Tap, author: str, by_official: bool, sent: Sent | None = None
) -> None:
    sending.record_tap(ClubScorekeeper(session, author, by_official=by_official), tap, sent)


def correct_game(
    *, session: Session, number: int, edit: Edit, author: str, reason: str, sent: Sent | None = None
) -> None:
    with going_back(session, author) as table:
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
    keeper = ClubScorekeeper(session, author, by_official=True)
    sending.undo_last(keeper, reason=reason, sent=sent)
