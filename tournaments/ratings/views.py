"""The table of ratings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.common.views import page_of
from tournaments.ratings import table
from tournaments.ratings.jobs import refresh_if_stale


def ratings(request: HttpRequest) -> HttpResponse:
    job, page = refresh_if_stale(), page_of(request, table.ratings_in_order(), 50)
    context = {"job": job, "page": page, "rows": table.with_players(page)}
    return render(request, "tournaments/ratings/ratings.html", context)
