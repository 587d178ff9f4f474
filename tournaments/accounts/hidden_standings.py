"""Who sees a tournament's standings while its organiser keeps them for the prize-giving."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser

from tournaments.models import Official, Tournament


def may_see_standings(
    tournament: Tournament, user: AbstractBaseUser | AnonymousUser | None = None
) -> bool:
    """Its totals, places and prizes. Give no user for what a whole hall or the public is shown."""
    return not tournament.standings_hidden or isinstance(user, Official)
