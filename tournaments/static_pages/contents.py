"""Which events an export takes in."""

from django.db.models import Q

from tournaments.accounts.visibility import Guest
from tournaments.models import Season, Session, Tournament, counted
from tournaments.seasons.table import season_table


def guest_for(subject: Tournament | Season, *, private_events: bool) -> Guest:
    """Choosing a tournament or a season publishes it, but not yet a season's private events."""
    if isinstance(subject, Tournament):
        return _guest(set(), {subject.pk}, set())
    tournaments, nights = _events(subject, Q() if private_events else Q(shared=True))
    return _guest({subject.pk}, tournaments, nights)


def count_private_events(subject: Tournament | Season) -> int:
    return sum(map(len, _events(subject, Q(shared=False)))) if isinstance(subject, Season) else 0


def _events(season: Season, which: Q) -> tuple[set[int], set[int]]:
    """The tournaments and the club nights that count in it."""
    events = season_table(season).events

    def numbers(model: type[Tournament | Session], kind: str) -> set[int]:
        counting = [event.pk for event in events if event.kind == kind]
        return set(model.objects.filter(which, pk__in=counting).values_list("pk", flat=True))

    return numbers(Tournament, "tournament"), numbers(Session, "session")


def _guest(seasons: set[int], tournaments: set[int], nights: set[int]) -> Guest:
    tables = Session.objects.filter(counted(), table__round__tournament__in=tournaments)
    # Somebody has chosen to make such a table private.
    tables = tables.exclude(shared=False, table__round__tournament__shared=True)
    sessions = nights.union(tables.values_list("pk", flat=True))
    return Guest(frozenset(seasons), frozenset(tournaments), frozenset(sessions))
