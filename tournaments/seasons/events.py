"""The tournaments and club nights in a season's dates, and which of them count."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeAlias

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import QuerySet

from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.models import Attendance, Entry, Season, Session, Tournament, counted
from tournaments.models.titles import session_title
from tournaments.seasons.points import USUAL_WEIGHT, night_scores
from tournaments.statistics.tallies import games_played, net_payout, net_points

Kind: TypeAlias = Literal["tournament", "session"]
"""Also the name of the event's own route."""
WhyNot: TypeAlias = Literal["left_out", "hidden", "too_few_games"]
User: TypeAlias = AbstractBaseUser | AnonymousUser | None
"""Whoever reads. None for the public."""

_SMALLEST_FIELD = 2


class Event(NamedTuple):
    date: date
    kind: Kind
    pk: int
    name: str
    weight: Decimal
    why_not: WhyNot | None
    """Why it does not count, for this reader."""
    scores: dict[int, Decimal | int]
    """By player, of those who are placed. Higher is better."""
    too_few_games: dict[int, int]
    """By player, the games of those who played fewer than the season's minimum."""

    @property
    def left_out(self) -> bool:
        return self.why_not == "left_out"

    @property
    def route(self) -> str:
        """Of its page in the season."""
        return f"season-{self.kind}"


def events_of(season: Season, user: User = None) -> list[Event]:
    """Those with results in the season's dates, oldest first, whether they count or not."""
    return sorted([*_tournaments(season, user), *_nights(season)])


def tournaments_in(season: Season) -> QuerySet[Tournament]:
    return Tournament.objects.filter(date__range=(season.first_day, season.last_day), finished=True)


def nights_in(season: Season) -> QuerySet[Session]:
    return Session.objects.filter(
        counted(), date__range=(season.first_day, season.last_day), table=None
    )


EVENTS_IN: dict[Kind, Callable[[Season], QuerySet[Any]]] = {
    "tournament": tournaments_in,
    "session": nights_in,
}


def _why_not(*, left_out: bool, hidden: bool = False, short: bool = False) -> WhyNot | None:
    if left_out:
        return "left_out"
    if hidden:
        return "hidden"
    return "too_few_games" if short else None


def _tournaments(season: Season, user: User) -> list[Event]:
    tournaments = tournaments_in(season)
    scores: dict[int, dict[int, Decimal | int]] = defaultdict(dict)
    entries = Entry.objects.filter(tournament__in=tournaments)
    for pk, player, place in entries.values_list("tournament", "player", "place"):
        if place is not None:
            scores[pk][player] = -place
    left_out = set(season.tournaments_left_out.values_list("pk", flat=True))
    weights = dict(season.weights.values_list("tournament", "weight"))

    def event(tournament: Tournament) -> Event:
        pk, shown = tournament.pk, may_see_standings(tournament, user)
        why_not = _why_not(left_out=pk in left_out, hidden=not shown)
        weight, placed = weights.get(pk, USUAL_WEIGHT), scores[pk] if shown else {}
        return Event(
            tournament.date, "tournament", pk, tournament.name, weight, why_not, placed, {}
        )

    return [event(tournament) for tournament in tournaments if scores[tournament.pk]]


def _nights(season: Season) -> list[Event]:
    nights = nights_in(season)
    won: dict[int, dict[int, tuple[Decimal, Decimal]]] = defaultdict(dict)
    too_few: dict[int, dict[int, int]] = defaultdict(dict)
    attendances = Attendance.objects.filter(session__in=nights)
    for pk, player, games, money, points in attendances.values_list(
        "session", "player", games_played(), net_payout(), net_points()
    ):
        if games >= season.minimum_games:
            won[pk][player] = money, points
        elif games:
            too_few[pk][player] = games
    left_out = set(season.nights_left_out.values_list("pk", flat=True))
    weights = dict(season.weights.values_list("session", "weight"))

    def event(day: date, pk: int, name: str) -> Event:
        why_not = _why_not(left_out=pk in left_out, short=len(won[pk]) < _SMALLEST_FIELD)
        weight, placed = weights.get(pk, USUAL_WEIGHT), night_scores(won[pk])
        return Event(day, "session", pk, session_title(name), weight, why_not, placed, too_few[pk])

    return [
        event(day, pk, name)
        for day, pk, name in nights.values_list("date", "pk", "name")
        if won[pk] or too_few[pk]
    ]
