"""A season's events and its standings, read afresh each time."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from django.db.models import QuerySet

from tournaments.models import Attendance, Entry, Player, Season, Session, Tournament, counted
from tournaments.models.titles import session_title
from tournaments.seasons.points import Result, Standing, night_scores, standings
from tournaments.statistics.tallies import games_played, net_payout, net_points

Kind: TypeAlias = Literal["tournament", "session"]
"""Also the name of the event's own route."""


class Event(NamedTuple):
    date: date
    kind: Kind
    pk: int
    name: str
    left_out: bool
    scores: dict[int, Decimal | int]
    """By player. Higher is better."""


class Row(NamedTuple):
    player: Player
    standing: Standing


class Outing(NamedTuple):
    event: Event
    result: Result
    counted: bool


class SeasonTable:
    def __init__(self, season: Season) -> None:
        self.events = [event for event in events_of(season) if not event.left_out]
        found = standings((event.scores for event in self.events), season.best)
        by_player = {standing.player: standing for standing in found}
        rows = (Row(p, by_player[p.pk]) for p in Player.objects.all() if p.pk in by_player)
        self.rows = sorted(rows, key=lambda row: row.standing.place)

    def row_of(self, player: Player) -> Row | None:
        return next((row for row in self.rows if row.player == player), None)

    def outings(self, row: Row) -> list[Outing]:
        """Latest first."""
        results = reversed(row.standing.results.items())
        return [Outing(self.events[n], result, n in row.standing.counted) for n, result in results]


def events_of(season: Season) -> list[Event]:
    """Those with results in the season's dates, oldest first, whether left out or not."""
    return sorted([*_tournaments(season), *_nights(season)])


def tournaments_in(season: Season) -> QuerySet[Tournament]:
    return Tournament.objects.filter(date__range=(season.first_day, season.last_day), finished=True)


def nights_in(season: Season) -> QuerySet[Session]:
    return Session.objects.filter(
        counted(), date__range=(season.first_day, season.last_day), table=None
    )


def _tournaments(season: Season) -> list[Event]:
    tournaments = tournaments_in(season)
    scores: dict[int, dict[int, Decimal | int]] = defaultdict(dict)
    entries = Entry.objects.filter(tournament__in=tournaments)
    for pk, player, place in entries.values_list("tournament", "player", "place"):
        if place is not None:
            scores[pk][player] = -place
    left_out = set(season.tournaments_left_out.values_list("pk", flat=True))
    return [
        Event(day, "tournament", pk, name, pk in left_out, scores[pk])
        for day, pk, name in tournaments.values_list("date", "pk", "name")
        if scores[pk]
    ]


def _nights(season: Season) -> list[Event]:
    nights = nights_in(season)
    won: dict[int, dict[int, tuple[Decimal, Decimal]]] = defaultdict(dict)
    attendances = Attendance.objects.filter(session__in=nights)
    for pk, player, games, money, points in attendances.values_list(
        "session", "player", games_played(), net_payout(), net_points()
    ):
        if games:
            won[pk][player] = money, points
    left_out = set(season.nights_left_out.values_list("pk", flat=True))
    return [
        Event(day, "session", pk, session_title(name), pk in left_out, night_scores(won[pk]))
        for day, pk, name in nights.values_list("date", "pk", "name")
        if won[pk]
    ]
