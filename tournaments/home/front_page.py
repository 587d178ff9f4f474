"""What a visitor's home page shows: only what is shared, or open to that member."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from tournaments.accounts import visibility
from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.models import Entry, Player, Season, SignUpPage, Tournament, published
from tournaments.seasons.table import current_season, season_table
from tournaments.sessions import lists
from tournaments.sign_up.pages import open_pages

_MOST = 5
_MOST_SEASONS = 3


class Coming(NamedTuple):
    tournament: Tournament
    sign_up: SignUpPage | None
    """It is public even if its tournament is not, so it is then the only page to link to."""


class Win(NamedTuple):
    date: date
    of: Tournament | Season
    winners: list[Player]


def front_page(request: HttpRequest) -> dict[str, Any]:
    today, own = timezone.localdate(), visibility.member(request)
    tournaments, seasons = (
        visibility.visible_tournaments(request),
        visibility.visible_seasons(request),
    )
    yesterday = today - timedelta(days=1)
    awaits_prizes = Q(standings_hidden=True, date__gte=yesterday)
    going_on = _with_progress(tournaments.filter(Q(finished=False) | awaits_prizes))
    nights = visibility.visible_sessions(request).filter(table=None)
    # An evening may run past midnight, and one that nobody closed is not live for ever.
    tonight = Q(log__closed=False, date__range=(yesterday, today))
    live_nights = list(lists.listed(nights.filter(tonight))[:_MOST])
    wins = [*_tournament_wins(tournaments), *_season_wins(seasons.filter(last_day__lt=today))]
    return {
        "own": own,
        "live_tournaments": list(going_on.exclude(round=None).order_by("-date", "-pk")[:_MOST]),
        "live_nights": live_nights,
        "coming": _coming(going_on.filter(round=None, date__gte=today)),
        "wins": sorted(wins, key=lambda win: win.date, reverse=True),
        "other_nights": lists.listed(nights.exclude(pk__in=[each.pk for each in live_nights])),
        "any_tournament": tournaments.exists(),
        "may_read_ratings": visibility.may_read_ratings(request),
        **_league(current_season(seasons), own),
    }


def _with_progress(tournaments: QuerySet[Tournament]) -> QuerySet[Any]:
    return tournaments.annotate(round=Max("rounds__number", filter=published("rounds__")))


def _coming(tournaments: QuerySet[Tournament]) -> list[Coming]:
    """The next few, and every one that takes sign-ups."""
    pages: dict[Tournament, SignUpPage | None] = {page.tournament: page for page in open_pages()}
    for tournament in tournaments.order_by("date", "pk")[:_MOST]:
        pages.setdefault(tournament, None)
    return sorted(map(Coming._make, pages.items()), key=lambda each: each.tournament.date)


def _league(season: Season | None, own: Player | None) -> dict[str, Any]:
    if season is None:
        return {}
    table = season_table(season)
    return {"season": season, "rows": table.rows[:_MOST], "own_row": table.row_of(own)}


def _tournament_wins(tournaments: QuerySet[Tournament]) -> list[Win]:
    latest = filter(may_see_standings, tournaments.filter(finished=True)[:_MOST])
    winners = defaultdict(list)
    firsts = Entry.objects.filter(tournament__in=list(latest), place=1)
    for entry in firsts.select_related("tournament", "player").order_by("tournament", "pk"):
        winners[entry.tournament].append(entry.player)
    return [Win(tournament.date, tournament, players) for tournament, players in winners.items()]


def _season_wins(ended: QuerySet[Season]) -> list[Win]:
    """A season that waits for a hidden result has no winner yet."""
    tables = ((season, season_table(season)) for season in ended[:_MOST_SEASONS])
    return [
        Win(season.last_day, season, table.leaders)
        for season, table in tables
        if table.rows and not any(event.why_not == "hidden" for event in table.all_events)
    ]
