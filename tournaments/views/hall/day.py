"""Following a tournament: the day's page, the big screen and the standings."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from tournaments.access import Access, HallVisit, in_hall
from tournaments.hall import exports, reports
from tournaments.hall.agenda import Step, agenda, version_of
from tournaments.hall.board import board
from tournaments.hall.results import Results, results_of
from tournaments.hall.settling import prize_list
from tournaments.models import Round
from tournaments.spreadsheets import Kind
from tournaments.views.base import public_url
from tournaments.views.hall.base import hall_page
from tournaments.views.hall.rounds import draft_notes

_LEADERS = 8
_ON_A_PAGE = 50


@in_hall(Access.WATCH)
def today(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    """Like a session's page, it asks again with the version that it shows."""
    tournament, version = visit.tournament, version_of(visit.tournament)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    day = agenda(tournament)
    context = _standings(visit, day.results, _LEADERS)
    context |= {"day": day, "version": version}
    if day.board and (visit.may_referee or not day.board.round.is_draft):
        context |= {"board": day.board, **draft_notes(day.board.round)}
    context["rounds"] = [each for phase in day.results.phases for each in phase.rounds]
    context["winners"] = [entry for place, entry in context["overall"] or [] if place == 1]
    context["shows_step"] = day.step == Step.DONE or (visit.may_organise and not day.disputes)
    return hall_page(request, visit, "today_live" if "seen" in request.GET else "today", **context)


@in_hall(Access.WATCH)
def screen(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    """For a projector. It shows what a spectator may see, whoever is signed in."""
    tournament, version = visit.tournament, version_of(visit.tournament)
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    latest = tournament.rounds.exclude(status=Round.Status.DRAFT).last()
    context = _standings(visit, results_of(tournament), None) | {
        "version": version,
        "board": board(latest) if latest and not tournament.finished else None,
        "address": tournament.shared and public_url(request, tournament.get_absolute_url()),
    }
    return hall_page(
        request, visit, "screen_live" if "seen" in request.GET else "screen", **context
    )


@in_hall(Access.WATCH)
def standings(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    """Every table of standings, latest first. A long one comes a page at a time."""
    tournament, results = visit.tournament, results_of(visit.tournament)
    pages = Paginator(range(len(results.everybody)), _ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    rows = slice(page.start_index() - 1, page.end_index())
    tables = reports.rankings(tournament, reversed(results.phases), rows)
    return hall_page(
        request,
        visit,
        "standings",
        page=page,
        overall=reports.overall(tournament, results, rows) if tournament.finished else None,
        rankings=[ranking for ranking in tables if ranking.lines],
        tie_breaks=reports.tie_break_names(tournament),
        upsets=reports.upsets(tournament, results),
        prizes=prize_list(tournament),
    )


@in_hall(Access.WATCH)
def standings_file(request: HttpRequest, visit: HallVisit, kind: Kind) -> HttpResponse:
    return exports.standings_download(visit.tournament, kind)


@in_hall(Access.WATCH)
def games_file(request: HttpRequest, visit: HallVisit) -> HttpResponse:
    return exports.games_download(visit.tournament)


def _standings(visit: HallVisit, results: Results, most: int | None) -> dict[str, Any]:
    tournament, rows = visit.tournament, slice(most)
    return {
        "overall": reports.overall(tournament, results, rows) if tournament.finished else None,
        "rankings": list(reports.rankings(tournament, results.phases[-1:], rows)),
        "upsets": reports.upsets(tournament, results),
    }
