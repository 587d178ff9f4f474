"""Sessions as a list shows them."""

from django.db.models import Max, Prefetch, Q, QuerySet

from replays.models import Participant
from tournaments.models import Session, counted


def listed(sessions: QuerySet[Session], *, set_aside: bool = False) -> QuerySet[Session]:
    """With what a list of sessions shows."""
    sessions = sessions.filter(~counted() if set_aside else counted())
    names = Prefetch("log__participants", Participant.objects.order_by("pk"))
    played = Max("log__games__number", filter=Q(log__games__over=True), default=0)
    found = sessions.select_related("log").prefetch_related(names).annotate(games=played)
    return found.order_by("-date", "-pk")
