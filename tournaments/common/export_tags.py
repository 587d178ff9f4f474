"""What a session's export says of it, and the session that an export came from."""

import re

from replays.models import Event
from replays.reading.export_tags import NO_STAKES, OWED, SETTLED, tags_for
from tournaments.models import Session, counted

OF_A_TOURNAMENT = "t"
_OWN_IDENTITY = re.compile(rf"{OF_A_TOURNAMENT}?([0-9]{{1,9}})-([0-9a-f]{{16}})")


def identity_of(session: Session) -> str:
    """The hash of a log's first event never changes, and no other club has it."""
    return session.imported_id or f"{session.log_id}-{session.log.events.get(seq=1).hash[:16]}"


def session_with_identity(identity: str) -> Session | None:
    """For a tournament's identity, one of its tables."""
    sessions = Session.objects.filter(counted()).select_related("log").order_by("pk")
    if own := _OWN_IDENTITY.fullmatch(identity):
        first = Event.objects.filter(log=int(own[1]), seq=1, hash__startswith=own[2])
        if session := sessions.filter(log__in=first.values("log")).first():
            return session
    return sessions.filter(imported_id=identity).first()


def describing_tags(session: Session) -> dict[str, str]:
    money = NO_STAKES if not session.for_stakes else SETTLED if session.settled else OWED
    return tags_for(session.name, session.date, session.currency, money, identity_of(session))
