"""Making open pages reload after a change that adds no event, such as a new name."""

from django.db.models import F
from django.http import HttpRequest

from tournaments.models import Player, Session, Tournament


def is_refreshed(request: HttpRequest, session: Session) -> bool:
    return request.GET.get("revision") not in (None, str(session.revision))


def refresh_sessions(**which: object) -> None:
    Session.objects.filter(**which).update(revision=F("revision") + 1)


def show_new_name(player: Player) -> None:
    Tournament.objects.filter(entries__player=player).update(revision=F("revision") + 1)
    refresh_sessions(attendances__player=player)
