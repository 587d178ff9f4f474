from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.accounts.officials import is_claimed
from tournaments.accounts.visibility import visible_sessions, visible_tournaments
from tournaments.common.views import page_of
from tournaments.home.front_page import front_page
from tournaments.models import Session, Tournament, counted
from tournaments.organising.copying import last_week
from tournaments.sessions import lists

_LATEST = 4


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return _visitors_home(request)
    context = {
        "page": page_of(request, lists.listed(visible_sessions(request).filter(table=None))),
        "tournaments": _with_players(visible_tournaments(request))[: _LATEST + 1],
        "latest": _LATEST,
        "last_week": last_week,
        "any_set_aside": Session.objects.exclude(counted()).exists,
    }
    return render(request, "tournaments/home/home.html", context)


@login_not_required
def tournaments(request: HttpRequest) -> HttpResponse:
    page = page_of(request, _with_players(visible_tournaments(request)))
    return render(request, "tournaments/home/tournaments.html", {"page": page})


def _visitors_home(request: HttpRequest) -> HttpResponse:
    context = front_page(request)
    context |= {"page": page_of(request, context["other_nights"], 10), "is_claimed": is_claimed}
    return render(request, "tournaments/home/visitor.html", context)


def _with_players(found: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return found.annotate(players=Count("entries")).order_by("finished", "-date", "-pk")
