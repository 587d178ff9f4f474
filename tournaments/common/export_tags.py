"""The tags by which an export says what it is, so that no import counts it twice."""

import re
from collections.abc import Mapping

from engine.events import Line, Tag
from engine.notation.writer import write_line
from replays.models import Event
from tournaments.models import Session, counted

POINTS_CURRENCY = "points"
NO_STAKES, SETTLED = "none", "settled"
"""Values of the tag `Money`."""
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
    money = NO_STAKES if not session.for_stakes else SETTLED if session.settled else "owed"
    return {
        "Event": session.name,
        "Date": session.date.isoformat(),
        "Currency": session.currency or POINTS_CURRENCY,
        "Money": money,
        "Id": identity_of(session),
    }


def with_tags(text: str, tags: Mapping[str, str]) -> str:
    """Each takes the place of the text's own, or goes at the end, so that no line moves."""
    missing = []
    for name, value in tags.items():
        tag = tag_line(name, value)
        own = re.compile(rf'^\[{name} "(?:[^"\\\n]|\\.)*"\]', re.IGNORECASE | re.MULTILINE)
        if found := own.search(text):
            text = text[: found.start()] + tag + text[found.end() :]
        else:
            missing.append(f"{tag}\n")
    return text + "\n" * bool(missing) + "".join(missing)


def tag_line(name: str, value: str) -> str:
    return write_line(Line(Tag(name, value)))
