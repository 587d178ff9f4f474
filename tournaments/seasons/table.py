"""A season's standings."""

from collections.abc import Hashable
from threading import Condition
from typing import NamedTuple

from cachetools import TTLCache, cached
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.models import Player, Season
from tournaments.seasons.events import Event, User, events_of, nights_in, tournaments_in
from tournaments.seasons.points import Result, Standing, results_of, standings

_KEPT_TABLES = 16
_KEPT_SECONDS = 300
"""`tienlen rebuild` can put a score right without a new revision."""


class Row(NamedTuple):
    player: Player
    standing: Standing


class Outing(NamedTuple):
    event: Event
    result: Result
    counted: bool


class SeasonTable:
    """As `user` may see it: hidden standings count only for an official."""

    def __init__(self, season: Season, user: User = None) -> None:
        self.all_events = events_of(season, user)
        self.events = [event for event in self.all_events if not event.why_not]
        weights = [event.weight for event in self.events]
        found = standings([event.scores for event in self.events], season.best, weights)
        by_player = {standing.player: standing for standing in found}
        rows = (Row(p, by_player[p.pk]) for p in Player.objects.all() if p.pk in by_player)
        self.rows = sorted(rows, key=lambda row: row.standing.place)

    @property
    def leaders(self) -> list[Player]:
        return [row.player for row in self.rows if row.standing.place == 1]

    def row_of(self, player: Player | None) -> Row | None:
        return next((row for row in self.rows if row.player == player), None) if player else None

    def outings(self, row: Row) -> list[Outing]:
        """Latest first."""
        results = reversed(row.standing.results.items())
        return [Outing(self.events[n], result, n in row.standing.counted) for n, result in results]

    def results_in(self, event: Event) -> list[tuple[Player, Result]]:
        """Best first."""
        if event.why_not:
            return []
        results = results_of(event.scores, event.weight)
        placed = [(p, results[p.pk]) for p, _standing in self.rows if p.pk in results]
        return sorted(placed, key=lambda each: each[1].place)

    def missed_by(self, player: Player) -> list[Event]:
        """The events that they played in and have no result from, latest first."""
        return [
            event
            for event in reversed(self.all_events)
            if player.pk in event.too_few_games or (event.why_not and player.pk in event.scores)
        ]


def _version(season: Season, user: User = None) -> Hashable:
    """Changes with all that the table rests on. Renaming a player gives their events a revision."""
    tournaments = tournaments_in(season).only("revision", "standings_hidden")
    return (
        (season.pk, season.revision, get_language()),
        tuple((each.pk, each.revision, may_see_standings(each, user)) for each in tournaments),
        tuple(nights_in(season).values_list("pk", "revision")),
    )


@cached(TTLCache(_KEPT_TABLES, _KEPT_SECONDS), key=_version, condition=Condition())
def season_table(season: Season, user: User = None) -> SeasonTable:
    """Worked out once for a whole crowd, so it must not be changed."""
    return SeasonTable(season, user)


def current_season(seasons: QuerySet[Season]) -> Season | None:
    """Of those that have begun, the last to end. Failing that, the first to come."""
    begun = seasons.filter(first_day__lte=timezone.localdate())
    return begun.first() or seasons.order_by("first_day", "pk").first()
