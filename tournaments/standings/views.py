"""The standings, as a page and as files."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common import versions
from tournaments.common.spreadsheets import Kind
from tournaments.models import Tournament
from tournaments.standings import exports, reports
from tournaments.standings.awards import prize_list
from tournaments.standings.overview import overview
from tournaments.standings.results import results_at_version

_ON_A_PAGE = 50


@in_tournament(Access.WATCH)
def standings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """Every table of standings, latest first. A long one comes a page at a time."""
    tournament = visit.tournament
    if versions.seen(request) is not None:
        return _once_shown(request, tournament)
    if not may_see_standings(tournament, request.user):
        return tournament_page(request, visit, "standings/kept_back")
    results = results_at_version(tournament, versions.of_tournament(tournament))
    pages = Paginator(range(len(results.everybody)), _ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return tournament_page(
        request,
        visit,
        "standings/standings",
        page=page,
        upsets=reports.upsets(tournament, results),
        prizes=prize_list(tournament),
        begun=bool(results.phases[0].rounds),
        **overview(tournament, results, slice(max(page.start_index() - 1, 0), page.end_index())),
    )


@in_tournament(Access.WATCH)
def standings_file(request: HttpRequest, visit: TournamentVisit, kind: Kind) -> HttpResponse:
    _check_shown(request, visit.tournament)
    return exports.standings_download(visit.tournament, kind)


@in_tournament(Access.WATCH)
def games_file(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    _check_shown(request, visit.tournament)
    return exports.games_download(visit.tournament)


def _once_shown(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Any page that says that the standings are hidden polls here, and reloads when that ends."""
    if versions.is_shown(request, versions.of_hiding(tournament)):
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


def _check_shown(request: HttpRequest, tournament: Tournament) -> None:
    if not may_see_standings(tournament, request.user):
        raise PermissionDenied(_("The standings are hidden until the prize-giving."))
