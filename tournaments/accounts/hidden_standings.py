"""Who sees a tournament's standings while its organiser keeps them for the prize-giving."""

from typing import TypeAlias

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import QuerySet

from tournaments.models import Official, Session, Tournament, published

User: TypeAlias = AbstractBaseUser | AnonymousUser | None


def may_see_standings(tournament: Tournament, user: User = None) -> bool:
    """Its totals, places and prizes. Give no user for what a whole hall or the public is shown."""
    return not tournament.standings_hidden or isinstance(user, Official)


def without_hidden_tables(sessions: QuerySet[Session], user: User) -> QuerySet[Session]:
    """For a list that shows results, which the final's would head."""
    if isinstance(user, Official):
        return sessions
    return sessions.exclude(table__round__tournament__standings_hidden=True)


def may_see_ratings(user: User) -> bool:
    """They move with every game, so they are kept back while any tournament's standings are."""
    hidden = Tournament.objects.filter(published("rounds__"), standings_hidden=True)
    return isinstance(user, Official) or not hidden.exists()
