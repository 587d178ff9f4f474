"""What has happened to a session since somebody kept its fingerprint."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from replays.models import Event
from replays.upkeep.verification import check_fingerprint, typing_error
from tournaments.common.actions import worded
from tournaments.models import Action, Session

_NAME_CHANGES = (
    "Renamed the player who is now {player}.",
    "Anonymised the player who is now {player}.",
    "Merged a duplicate into {player}.",
)
"""As the log of actions has stored them. A phrase that is reworded must stay here too."""


class NameChange(NamedTuple):
    at: datetime
    author: str
    text: str
    """With the name before, unless anonymising has removed that."""


class KeptCheck(NamedTuple):
    match: Event | None
    fault: str | None
    changes_since: int
    name_changes: list[NameChange]
    """No hash covers a name, and exchanging two would exchange their results."""
    typing_error: str | None


def check_kept(session: Session, text: str) -> KeptCheck:
    match, fault, changes = check_fingerprint(session.log, text)
    names = _name_changes(session, since=match.at) if match else []
    mistyped = typing_error(session.log, text) if text and not match else None
    return KeptCheck(match, fault, changes, names, mistyped)


def _name_changes(session: Session, *, since: datetime) -> list[NameChange]:
    players = set(session.attendances.values_list("player", flat=True))
    actions = Action.objects.filter(phrase__in=_NAME_CHANGES, at__gte=since).order_by("pk")
    ours = (action for action in actions if action.facts["player"]["player"] in players)
    return [
        NameChange(action.at, action.author, _with_former(action, text))
        for action, text in worded(ours)
    ]


def _with_former(action: Action, text: str) -> str:
    if former := action.facts.get("formerly"):
        return _("%(change)s The name before was %(name)s.") % {"change": text, "name": former}
    return text
