"""The table of ratings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.accounts.access import reading_ratings
from tournaments.accounts.hidden_standings import may_see_ratings
from tournaments.accounts.visibility import member
from tournaments.common.views import page_of
from tournaments.ratings import table
from tournaments.ratings.jobs import refresh_if_stale
from tournaments.ratings.skill import ENOUGH_GAMES


@reading_ratings
def ratings(request: HttpRequest) -> HttpResponse:
    if not may_see_ratings(request.user):
        return render(request, "tournaments/ratings/hidden.html")
    job = refresh_if_stale()
    page = page_of(request, table.ranked_then_provisional(), 50)
    context = {
        "job": job,
        "page": page,
        "rows": table.with_players(page),
        "enough": ENOUGH_GAMES,
        "own": member(request),
    }
    return render(request, "tournaments/ratings/ratings.html", context)
