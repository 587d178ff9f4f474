"""What every change to a session goes through: a lock, checks, a revision and an action."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.utils.translation import gettext as _

from replays.errors import Declined
from replays.reading.games import last_game
from replays.reading.rows import on_the_sheet
from replays.recording import writing
from replays.recording.last_tap import check_phone_may_add
from replays.store.chain import Sent
from tournaments.common.actions import log_action
from tournaments.common.versions import new_revision
from tournaments.models import Session, Table
from tournaments.players.attendance import enrol_newcomers
from tournaments.tables import checks
from tournaments.tables.seats import bring_into_step


@contextmanager
def writing_in(
    session: Session, author: str, sent: Sent | None = None, *, by_official: bool = True
) -> Iterator[writing.LogWriter]:
    with (
        changing(session) as table,
        writing.writing(session.log, author=author, sent=sent) as writer,
    ):
        known, finished = len(writer.roster.names), writer.sheet.over and writer.sheet.number
        shown = on_the_sheet(writer.sheet)
        if not by_official:
            checks.check_phone_may_record(table)
        with checks.within_the_round(table, writer) if table else nullcontext():
            yield writer
        if not by_official and writer.sheet.number == finished:
            # On a club night, a chop takes nothing from the result that the organiser tapped in.
            only_own = table is not None or writer.sheet.void
            check_phone_may_add(
                last_game(writer.log), accepted=accepted_seq(table), only_own=only_own
            )
        if len(writer.roster.names) > known:
            writer.roster.save(session.log)
            enrol_newcomers(session)
        if (
            writer.sheet.over
            or on_the_sheet(writer.sheet) != shown
            or writer.log.rotation != session.log.rotation
        ):
            refresh(session)


def changing(session: Session) -> AbstractContextManager[Table | None]:
    if session.set_aside:
        message = _("This session has been set aside. An organiser can bring it back.")
        raise Declined("set_aside", message)
    return checks.changing_log(session)


@contextmanager
def going_back(session: Session, author: str) -> Iterator[Table | None]:
    """For an undo or a correction."""
    with changing(session) as table:
        yield table
        refresh(session)
        reseat_for_the_round(session, table, author)


def refresh(session: Session) -> None:
    session.revision = new_revision()
    session.save(update_fields=["revision"])


def reseat_for_the_round(session: Session, table: Table | None, author: str) -> None:
    if table:
        bring_into_step(table, author)
        session.log.refresh_from_db()


def accepted_seq(table: Table | None) -> int:
    return (table and table.accepted_seq) or 0


def log_change(session: Session, author: str | None, phrase: str, **facts: object) -> None:
    """There is no `author` for a step of some larger action, which logs itself."""
    if author:
        log_action(author, phrase, path=session.get_absolute_url(), session=session, **facts)
