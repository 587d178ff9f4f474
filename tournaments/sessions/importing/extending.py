"""Adding a file's new games and its corrections to the session that has its evening."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.reading.reasons import HANDED_IN
from replays.recording import copies, writing
from tournaments.common.versions import refresh_sessions
from tournaments.models import Session
from tournaments.sessions.changes import log_change
from tournaments.sessions.importing.options import Unclear
from tournaments.sessions.importing.steps import Step


def extend(step: Step, author: str) -> Session:
    assert step.twin
    session = step.twin.session
    was_closed = writing.reopen_log(log=session.log, author=author)
    try:
        under_way = _write(step, author)
    except Declined as declined:
        message = _("The new games do not fit “%(name)s”. %(why)s")
        facts = {"name": session.name, "why": declined.message}
        raise Unclear(declined.code, message % facts, session=session.pk, ask="again") from None
    if was_closed and not under_way:
        writing.close_log(log=session.log, author=author)
    refresh_sessions(pk=session.pk)
    return session


def _write(step: Step, author: str) -> bool:
    """Whether a game is then under way."""
    twin, merge, file = step.twin, step.merge, step.evening.file
    assert twin
    assert merge
    log, name, new = twin.session.log, partial(twin.name, file), file.played[merge.known :]
    if new:
        # A correction would tie a dealer who has only been named to the result that it replaces.
        copies.take_back_deal(log, None if merge.taken else new[0], name, author)
    for difference in merge.taken:
        number = difference.theirs.number
        copies.take_version(log, number, difference.ours, name, author=author, reason=HANDED_IN)
        phrase = gettext_noop("Corrected game {number} of {session}")
        log_change(twin.session, author, phrase, number=number)
    with writing.writing(log, author=author) as writer:
        if merge.goes_on:
            copies.write_rest(writer, file.played[merge.known - 1], name)
        for game in new:
            moved = game is new[0] and merge.keeps_both
            copies.write_game(writer, game, name, place=merge.known + 1 if moved else None)
    return writer.sheet.under_way
