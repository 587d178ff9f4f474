"""Closing a session, and opening it again."""

from django.db import transaction
from django.utils.translation import gettext_noop

from replays.recording import writing
from tournaments.models import Session
from tournaments.sessions.changes import (
    log_change,
    refresh,
    reseat_for_the_round,
)
from tournaments.tables import checks


@transaction.atomic
def close_session(*, session: Session, author: str) -> None:
    if writing.close_log(log=session.log, author=author):
        refresh(session)
        log_change(session, author, gettext_noop("Closed {session}"))


@transaction.atomic
def reopen_session(*, session: Session, author: str) -> None:
    if writing.reopen_log(log=session.log, author=author):
        reseat_for_the_round(session, checks.table_of(session), author)
        refresh(session)
        log_change(session, author, gettext_noop("Reopened {session}"))
