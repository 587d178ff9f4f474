"""Following a tournament: Today and the big screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common.views import public_url
from tournaments.models import Round
from tournaments.organising.agenda import Step, agenda, version_of
from tournaments.rounds.views import draft_notes
from tournaments.standings import reports
from tournaments.standings.results import Results, results_of
from tournaments.tables.board import board

_LEADERS = 8


@in_tournament(Access.WATCH)
def today(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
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
    return tournament_page(
        request,
        visit,
        "organising/today_live" if "seen" in request.GET else "organising/today",
        **context,
    )


@in_tournament(Access.WATCH)
def screen(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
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
    return tournament_page(
        request,
        visit,
        "organising/screen_live" if "seen" in request.GET else "organising/screen",
        **context,
    )


def _standings(visit: TournamentVisit, results: Results, most: int | None) -> dict[str, Any]:
    tournament, rows = visit.tournament, slice(most)
    return {
        "overall": reports.overall(tournament, results, rows) if tournament.finished else None,
        "rankings": list(reports.rankings(tournament, results.phases[-1:], rows)),
        "upsets": reports.upsets(tournament, results),
    }
